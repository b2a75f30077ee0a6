import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { findProgram } from './programs';

/** Tabs between cells, double quotes, UTF-8. */
const AS_SHOWN = 'tsv:Text - txt - csv (StarCalc):9,34,76';

/**
 * The cells that LibreOffice shows for each file, by its name. `textColumn` is for CSV, which has no types: it is
 * the column, counted from 1, that a person marks as text in the import dialog.
 */
export async function openInLibreOffice(files: Record<string, Buffer>, { textColumn = 0 } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'feedwright-office-'));
  try {
    const names = Object.keys(files);
    for (const name of names) await writeFile(join(folder, name), files[name]!);
    const options = [
      `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`,
      ...(textColumn ? [`--infilter=CSV:44,34,76,1,${textColumn}/2`] : []),
    ];
    await promisify(execFile)(
      findProgram('soffice'),
      [...options, '--headless', '--convert-to', AS_SHOWN, ...names],
      { cwd: folder },
    );
    const sheets: Record<string, string[][]> = {};
    for (const name of names) {
      const text = await readFile(join(folder, `${parse(name).name}.tsv`), 'utf8');
      sheets[name] = text
        .trimEnd()
        .split('\n')
        .map((line) => line.split('\t'));
    }
    return sheets;
  } finally {
    await rm(folder, { recursive: true });
  }
}
