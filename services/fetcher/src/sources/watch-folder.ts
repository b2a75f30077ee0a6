import { statSync, watch, type FSWatcher } from 'node:fs';
import { locationOf } from './location';
import { compileNamePattern } from './name-pattern';

/** Calls `onChange` when a file that the path names is touched. Throws if the folder cannot be watched. */
export function watchFolder(url: string, onChange: () => void): FSWatcher {
  const { folder, name } = locationOf(url);
  const isFolder = statSync(folder + name, { throwIfNoEntry: false })?.isDirectory();
  const pattern = compileNamePattern(isFolder ? '*' : name);
  return watch(isFolder ? folder + name : folder, (_event, changed) => {
    if (changed === null || pattern.matches(changed)) onChange();
  });
}
