import { sourceKindOf, type SourceDefinition } from '@feedwright/contracts';
import { isTimeZone } from '@feedwright/values';
import { nextCheckMs } from './schedule';
import { locationOf } from './sources/location';
import { compileNamePattern, hasWildcard } from './sources/name-pattern';

export interface SourceMistake {
  setting: keyof SourceDefinition;
  message: string;
}

const CHECKS: Partial<
  Record<keyof SourceDefinition, (source: SourceDefinition) => string | false | undefined>
> = {
  timeZone: ({ timeZone = 'UTC' }) => !isTimeZone(timeZone) && 'Write a time zone, such as Europe/Berlin',
  schedule: (source) =>
    source.schedule !== undefined &&
    nextCheckMs({ ...source, timeZone: 'UTC' }, new Date()) === Infinity &&
    'This schedule never comes',
  url({ url }) {
    if (sourceKindOf(url) === 'http') return undefined;
    if (url.startsWith('file:') && new URL(url).host)
      return 'Write an absolute path, such as file:///srv/drop/';
    if (!url.startsWith('/') && /[?#]/.test(url)) return 'In a path, write "?" as %3F and "#" as %23';
    const { folder, name } = locationOf(url);
    compileNamePattern(name);
    return hasWildcard(folder) && 'Only the last part of the path may be a pattern';
  },
};

/** What the schema cannot see. */
export function sourceMistakes(source: SourceDefinition): SourceMistake[] {
  return (['url', 'timeZone', 'schedule'] as const).flatMap((setting) => {
    try {
      const message = CHECKS[setting]?.(source);
      return message ? [{ setting, message }] : [];
    } catch (error) {
      return [{ setting, message: error instanceof Error ? error.message : String(error) }];
    }
  });
}
