import { isDeepStrictEqual } from 'node:util';
import { occursIn, withVariables, type Placeholder, type SettingChange } from '@feedwright/contracts';

type Settings = Record<string, unknown>;

const HIDDEN = '(hidden)';
const SECRET_PARAMETER = /([?&][^=&#]*(?:key|token|secret|pass|sig|auth|code)[^=&#]*=)(?![^&#]*\$\{)[^&#]*/gi;

const isSettings = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isSettings(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)]));
}

/** Those of the placeholders whose values occur in the definition. Of two for one value, the first counts. */
export function placeholdersIn(definition: unknown, placeholders: readonly Placeholder[]): Placeholder[] {
  const texts: string[] = [];
  mapTexts(definition, (text) => (texts.push(text), text));
  const byValue = new Map(placeholders.toReversed().map((one) => [one.value.trim(), one]));
  return [...byValue.values()].filter((one) => texts.some((text) => occursIn(text, one)));
}

/** Safe for a log: what came from a variable is named by it, and an address loses what looks like a key. */
export function conceal(value: unknown, placeholders: readonly Placeholder[]): unknown {
  return mapTexts(value, (text) => {
    const named = withVariables(text, placeholders);
    return URL.canParse(text) ? named.replace(SECRET_PARAMETER, `$1${HIDDEN}`) : named;
  });
}

function changesOf(old: unknown, now: unknown, path: string[]): SettingChange[] {
  if (!isSettings(old) || !isSettings(now))
    return isDeepStrictEqual(old, now) ? [] : [{ path, old, new: now }];
  const [before, after] = [new Map(Object.entries(old)), new Map(Object.entries(now))];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    changesOf(before.get(key), after.get(key), [...path, key]),
  );
}

/** Setting by setting, with secrets concealed. A definition that is new or gone has none. */
export function differencesOf(
  old: unknown,
  now: unknown,
  placeholders: readonly Placeholder[],
): SettingChange[] {
  if (!old || !now) return [];
  const isPlaced = (value: unknown): boolean => placeholdersIn(value, placeholders).length > 0;
  // A field's `renamedFrom` is recorded with the version that carried it out.
  const changes = changesOf(old, now, []).filter((change) => change.path.at(-1) !== 'renamedFrom');
  return changes.map((change) => ({
    path: change.path,
    // What a variable now stands for was as secret when it was written out.
    old:
      typeof change.old === 'string' && isPlaced(change.new) && !isPlaced(change.old)
        ? HIDDEN
        : conceal(change.old, placeholders),
    new: conceal(change.new, placeholders),
  }));
}
