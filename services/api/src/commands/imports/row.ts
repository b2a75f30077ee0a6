import { readJson } from '@feedwright/blobs';
import { placeInWords, Refusal, type Correction } from '@feedwright/contracts';
import { CorrectedFile } from '@feedwright/contracts/corrections';
import { command } from '../command';
import { readFileRows } from './file-rows';
import { findImport, findReading } from './find';

export const showRow = command('GET /v1/imports/{id}/row', async (context, { id, ...place }) => {
  const { blobs } = context;
  const state = await findImport(context, id);
  const { source, report } = state;
  const reading = await findReading(context, state);
  if (source.kind === 'file' && report && reading) {
    const corrections = source.corrections ? await readJson<Correction[]>(blobs, source.corrections) : [];
    const file = new CorrectedFile(corrections, reading.sheets);
    const row = file.rowOf(place);
    for await (const [found] of readFileRows(blobs, report, [row])) {
      // Several fields may read one column, and each of them names its cell in a correction.
      const cells = Object.entries(reading.places)
        .filter(([, column]) => column >= 0)
        .sort(([, one], [, other]) => one - other)
        .map(([field, column]) => {
          const original = found?.cells[column] ?? '';
          const header = reading.columns[field] ?? field;
          return { field, header, value: file.valueAt(row, field, () => [original]) ?? original };
        });
      return { items: cells };
    }
  }
  throw new Refusal('not_found', `Import ${id} has no ${placeInWords(place)}.`);
});
