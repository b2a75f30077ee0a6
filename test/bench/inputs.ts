import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, open, rename } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { packagePath } from '@feedwright/runtime';
import { generateXlsx } from '../support/generate-xlsx';
import { csvLines, feedRows, HEADERS, mapRows, type FeedOptions } from './feed';

const FOLDER = packagePath('.cache', 'bench');
const PIECE_CHARACTERS = 2 ** 16;

/** Inputs are made once and kept, since making them takes longer than importing them. */
export async function input(name: string, make: (path: string) => Promise<unknown>) {
  const path = `${FOLDER}/${name}`;
  if (existsSync(path)) return path;
  await mkdir(FOLDER, { recursive: true });
  await make(`${path}.part`);
  // Otherwise the disk is still busy with this file during the first measurement.
  const file = await open(`${path}.part`);
  await file.sync().finally(() => file.close());
  await rename(`${path}.part`, path);
  return path;
}

export function textInput(
  name: string,
  lines: () => Iterable<string>,
  encode = (text: string): string | Uint8Array => text,
) {
  function* pieces() {
    let piece = '';
    for (const line of lines()) {
      if ((piece += line).length < PIECE_CHARACTERS) continue;
      yield encode(piece);
      piece = '';
    }
    yield encode(piece);
  }
  return input(name, (path) => pipeline(pieces(), createWriteStream(path)));
}

export const nameOf = (options: FeedOptions) =>
  Object.entries({ day: 0, ...options })
    .sort()
    .flat()
    .join('-');

export const csvFeed = (options: FeedOptions) =>
  textInput(`${nameOf(options)}.csv`, () => csvLines(HEADERS, feedRows(options)));

export function xlsxFeed(options: FeedOptions) {
  function* rows() {
    yield HEADERS;
    yield* mapRows(feedRows(options), (row) => row.with(5, Number(row[5])));
  }
  return input(`${nameOf(options)}.xlsx`, (path) => generateXlsx(path, rows()));
}
