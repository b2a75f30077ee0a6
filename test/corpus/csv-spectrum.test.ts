import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sampleFile } from '@feedwright/parser';
import { useReading } from '@feedwright/testing/reading';

const corpus = process.env.FEEDWRIGHT_CORPUS;
const file = (name: string) => readFileSync(join(corpus!, 'csv-spectrum', name));
const names = corpus
  ? readdirSync(join(corpus, 'csv-spectrum')).filter((name) => name.endsWith('.csv'))
  : ['each of its files'];

(corpus ? describe : describe.skip)('csv-spectrum', () => {
  const { pool, upload } = useReading();

  test.each(names)('%s', async (name) => {
    const { headers, records } = await sampleFile(pool, {
      file: await upload(file(name)),
      settings: {},
      rows: 100,
    });
    const objects = records.map((cells) =>
      Object.fromEntries(cells.map((cell, column) => [headers[column], cell])),
    );
    expect(objects).toEqual(JSON.parse(file(name.replace(/csv$/, 'json')).toString()));
  });
});
