import { execFile } from 'node:child_process';
import { symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { createInstallation } from '@feedwright/testing/cli';

test("the shop's demo fills four tables from a CSV file, a workbook and a BMEcat file", async () => {
  // The demo starts afresh in its folder, which must not be the developer's.
  const { folder, remove } = await createInstallation({ privateDatabase: true });
  for (const name of ['dist', 'examples']) await symlink(resolve(name), join(folder, name));
  const { stdout } = await promisify(execFile)(
    resolve('node_modules/.bin/tsx'),
    [resolve('infra/demo/shop.ts')],
    {
      cwd: folder,
    },
  ).finally(remove);

  expect(stdout.match(/is reconciled: .*/g)).toEqual([
    'is reconciled: 3 added; images: 6 added; prices: 6 added; variants: 6 added.',
    'is reconciled: 3 added; prices: 9 added; variants: 5 added.',
    'is reconciled: 2 added; images: 4 added; prices: 4 added; variants: 2 added.',
    'is reconciled: 3 unchanged; images: 1 deleted, 5 unchanged; prices: 1 added, 1 changed, 5 unchanged; variants: 1 added, 1 changed, 5 unchanged.',
  ]);
  expect(stdout).not.toContain('MIME[2]');
  expect(stdout.replace(/ +/g, ' ').split('\n')).toEqual(
    expect.arrayContaining([
      ' Fellmoor | Work jacket | JK-M | M | 1: 82.00 | 2',
      ' Takumi | Pull saw | TK-240 | 240 mm | 1: 25.90, 10: 23.90 | 0',
      ' Oxbow | Wall plugs 6 mm, 100 pieces | 006030 | | 1: 2.40, 20: 1.95 | 2',
      '(14 rows)',
    ]),
  );
});
