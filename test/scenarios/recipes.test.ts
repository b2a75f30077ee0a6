import { readFileSync } from 'node:fs';
import { useInstallation } from '@feedwright/testing/installation';
import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseYaml } from 'yaml';

const installation = useInstallation();
const blocksIn = (text: string) => [...text.matchAll(/```\w+\n(.+?)```/gs)].map(([, block]) => block!);
const [opening, ...recipes] = readFileSync('docs/recipes.md', 'utf8').split('\n## ');

test.each(recipes.map((text) => [text.split('\n')[0], ...blocksIn(text)]))(
  'the recipe "%s" gives the items that it shows',
  async (_title, file, settings, items) => {
    const feeds = { acme: { catalog: 'products', mode: 'snapshot', ...parseYaml(settings) } };
    const shop = await installation.shop({ ...parseYaml(blocksIn(opening)[0]), feeds });
    const planned = await shop.send('acme', file);
    expect(planned.problems).toEqual([]);
    expect((await shop.approve(planned)).status).toBe('reconciled');
    const cast = (text: string) => (text.startsWith('[') ? JSON.parse(text) : text);
    expect(await shop.items()).toMatchObject(parseCsv(items, { columns: true, cast }));
  },
);
