import { buffer } from 'node:stream/consumers';
import { writeCsv, writeTemplate, writeXlsx } from '@feedwright/api/spreadsheets/index';
import { feedSpec, useReading } from '@feedwright/testing/reading';
import { exportText } from '@feedwright/values';
import fc from 'fast-check';

const { read } = useReading();

test.each([writeCsv, writeXlsx])('values from %p import back unchanged', async (write) => {
  const spec = feedSpec(
    {},
    { fields: { sku: { type: 'text' }, title: { type: 'text' }, weight: { type: 'decimal', scale: 3 } } },
  );
  const fields = Object.values(spec.catalog.fields);
  const pieces = [...`'=+-@＝5.,;" \t\n<&я😀\x01`, '="', 'A', '_x0041_', '_x005F', '_'];
  const title = fc
    .string({ unit: fc.constantFrom(...pieces), maxLength: 6 })
    .map((text) => text.trim() || null);
  const weight = fc.integer({ min: -999_999, max: 999_999 }).map((grams) => (grams / 1000).toFixed(3));
  const items = fc.array(
    fc.tuple(fc.constantFrom('00', '-1', "'00", "''A", "'a", '=A', "'=A"), title, weight),
    {
      minLength: 200,
      maxLength: 300,
    },
  );

  await fc.assert(
    fc.asyncProperty(items, async (generated) => {
      const rows = generated.map(([prefix, ...rest], index) => [`${prefix}${index}`, ...rest]);
      async function* batches() {
        yield rows.map((row) => row.map((value, at) => exportText(fields[at], value)));
      }
      const result = await read(await buffer(write(['sku', 'title', 'weight'], batches())), spec);
      expect(result.problems).toEqual([]);
      expect(result.rows).toEqual(rows);
    }),
    { seed: 3, numRuns: 10, endOnFailure: true },
  );
});

test("a feed finds its columns in its own template, and takes nothing from the template's other sheets", async () => {
  const spec = feedSpec(
    { columns: { sku: 'Article', unit: { from: 'Unit', at: 'C' } } },
    { fields: { sku: { type: 'text' }, unit: { type: 'enum', values: ['Unit', 'kg'] } } },
  );
  const { reading, counts } = await read(await writeTemplate(spec, { feed: 'acme', version: 1 }), spec);
  expect(reading).toMatchObject({ sheet: 'Items', columns: { sku: 'Article', unit: 'Unit' } });
  expect(counts.records).toBe(0);
});
