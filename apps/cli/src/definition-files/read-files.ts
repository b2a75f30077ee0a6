import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { DefinitionFile, Placeholder } from '@feedwright/contracts';
import { Failure } from '../failure';
import { readText } from '../files';
import type { Progress } from '../terminal/progress';
import { fillVariables } from './variables';

export interface DefinitionFiles {
  files: DefinitionFile[];
  placeholders: Placeholder[];
}

const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() === true;

/** The definitions in and below a folder, by name. Hidden entries and the JSON Schema for editors are passed over. */
async function filesIn(folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const name of (await readdir(folder)).sort()) {
    const path = join(folder, name);
    if (name.startsWith('.') || name.endsWith('.schema.json')) continue;
    if (await isFolder(path)) paths.push(...(await filesIn(path)));
    else if (/\.(ya?ml|json)$/i.test(name)) paths.push(path);
  }
  return paths;
}

async function expand(given: string[]): Promise<string[]> {
  const byRealPath = new Map<string, string>();
  for (const entry of given) {
    const paths = (await isFolder(entry)) ? await filesIn(entry) : [entry];
    if (paths.length === 0)
      throw new Failure('file.cannot_read', `There is no .yaml, .yml or .json file in ${entry}.`);
    for (const path of paths) byRealPath.set(await realpath(path).catch(() => path), path);
  }
  return [...byRealPath.values()];
}

/** Reads files and folders, and fills in the variables from the environment. */
export async function readDefinitionFiles(given: string[], progress: Progress): Promise<DefinitionFiles> {
  const filled = [];
  for (const path of await expand(given)) {
    const file = { name: path === '-' ? 'standard input' : path, text: await readText(path, progress) };
    filled.push(await fillVariables(file, process.env));
  }
  const mistakes = filled.flatMap(({ mistakes }) => mistakes);
  if (mistakes.length > 0)
    throw new Failure('definition.invalid', ['The variables cannot be filled in:', ...mistakes].join('\n  '));
  return {
    files: filled.map(({ file }) => file),
    placeholders: filled.flatMap(({ placeholders }) => placeholders),
  };
}
