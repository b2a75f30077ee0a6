import type { AcceptedSet } from '@feedwright/accepted-set';
import { ItemModel, type Change } from '@feedwright/catalog';
import { catalogSchema } from '@feedwright/contracts';
import type { PlanContext } from '../proposal';
import { LostZeros } from './lost-zeros';

// A snapshot is judged by its plan alone. Only a partial file needs the table.
async function examplesFor(
  { added, missing }: Record<'added' | 'missing', string[][]>,
  kind: Change['kind'] = 'deactivated',
) {
  const key = ['sku', 'size'].slice(0, added[0]!.length);
  const model = new ItemModel(
    catalogSchema.parse({ key, fields: { sku: { type: 'text' }, size: { type: 'text' } } }),
    true,
  );
  const zeros = new LostZeros(
    { scope: { table: { model } } } as PlanContext,
    { spec: { feed: { mode: 'snapshot' } } } as AcceptedSet,
  );
  for (const key of added) zeros.watch({ key, kind: 'added' } as Change);
  for (const key of missing) zeros.watch({ key, kind } as Change);
  return (await zeros.raised()).flatMap(({ examples }) => examples);
}

test.each(['deactivated', 'missing'] as const)('123 arriving while 00123 is %s is held', async (kind) => {
  expect(await examplesFor({ added: [['123']], missing: [['00123']] }, kind)).toEqual([
    '123 is new; 00123 exists',
  ]);
});

test('123 beside a 00123 that is still in the file is another item', async () => {
  expect(await examplesFor({ added: [['123']], missing: [['00123']] }, 'changed')).toEqual([]);
});

test('a key that gains zeros, or loses them elsewhere, passes', async () => {
  expect(
    await examplesFor({ added: [['00123'], ['45'], ['67']], missing: [['123'], ['405'], ['670']] }),
  ).toEqual([]);
});

test('a key of zeros alone keeps its last one', async () => {
  expect(await examplesFor({ added: [['0']], missing: [['000']] })).toEqual(['0 is new; 000 exists']);
});

test('any part of a composite key may have lost them', async () => {
  expect(
    await examplesFor({
      added: [['7', '8']],
      missing: [
        ['7', '08'],
        ['9', '08'],
      ],
    }),
  ).toEqual(['7 / 8 is new; 7 / 08 exists']);
});
