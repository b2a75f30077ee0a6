import {
  CONTEXT_NAMES,
  memberOf,
  pathMistake,
  sheetChoice,
  type CatalogDefinition,
  type ColumnRules,
  type FeedDefinition,
  type Field,
  type FileSettings,
} from '@feedwright/contracts';
import { knownEncoding } from '@feedwright/reading';
import { isTimeZone } from '@feedwright/values';
import { checkAction } from './check-action';
import { checkMissing } from './check-family';
import { checkPreviousKey } from './check-renames';
import type { Checks } from './checks';

/** `soundFields` have no mistakes of their own, so values can be read as them. */
export function checkFeed(
  checks: Checks,
  feed: FeedDefinition,
  catalog: CatalogDefinition,
  soundFields: ReadonlySet<string>,
): void {
  const writable = (place: Checks, name: string): Field | undefined => {
    const field = place.field(name, catalog);
    if (field?.owner !== 'shop') return soundFields.has(name) ? field : undefined;
    place.fail(`${name} belongs to the shop, so no import writes it. Leave it out, or make it shared.`);
    return undefined;
  };

  for (const [name, rules] of Object.entries(feed.columns ?? {})) {
    const field = writable(checks.at('columns', name), name);
    if (field) checkColumn(checks.at('columns', name), rules, field, catalog.key.includes(name));
  }
  checkPaths(checks, feed);
  checkMissing(checks, feed, catalog);
  checkAction(checks, feed, catalog);
  checkPreviousKey(checks, feed, catalog);
  for (const [name, text] of Object.entries(feed.missing.set)) {
    const place = checks.at('missing', 'set', name);
    const field = writable(place, name);
    if (catalog.key.includes(name)) place.fail("An item's key cannot be set.");
    else if (field) place.literal(field, text);
  }
  for (const [name, limit] of Object.entries(feed.guards.maxJump)) {
    const place = checks.at('guards', 'maxJump', name);
    const field = place.field(name, catalog);
    if (field && field.type !== 'integer' && field.type !== 'decimal')
      place.fail(`Only numbers can jump, and ${name} is ${field.type}.`);
    else if (field && limit !== 'off') checkGuardSees(place, name, feed, catalog);
  }
  const cannotDeactivate = catalog.table && catalog.table.activeColumn === undefined && !feed.missing.delete;
  if (feed.mode === 'snapshot' && cannotDeactivate && Object.keys(feed.missing.set).length === 0) {
    checks
      .at('mode')
      .fail('The table has no activeColumn, so a snapshot feed needs missing.set, such as { stock: 0 }.');
  }
}

/** A plan has only the values that the file changes. What a generated column or a trigger makes of them comes later. */
function checkGuardSees(
  checks: Checks,
  name: string,
  feed: FeedDefinition,
  catalog: CatalogDefinition,
): void {
  const isFilled = feed.columns ? name in feed.columns : catalog.fields[name]?.owner !== 'shop';
  if (isFilled && !catalog.key.includes(name)) return;
  checks.fail(
    `This feed's files never change ${name} themselves, so the guard could not fire. Guard a field that they fill, such as one that ${name} is worked out from.`,
  );
}

/** A selector that can match nothing would make an optional column absent for ever. */
function checkPaths(checks: Checks, { columns = {}, inputs = {}, ignoreRows, file }: FeedDefinition): void {
  const isDocument = file.records !== undefined;
  if (!isDocument && (file.delimiter ?? file.sheet ?? file.headerRow) !== undefined) return;
  const check = (place: Checks, headers: string[] = []): void => {
    for (const header of headers) {
      const mistake = pathMistake(header, isDocument);
      if (mistake) place.fail(mistake);
    }
  };
  for (const [name, { from }] of Object.entries(columns)) check(checks.at('columns', name), from);
  for (const [name, { from }] of Object.entries(inputs)) check(checks.at('inputs', name), from);
  check(checks.at('ignoreRows', 'empty'), ignoreRows?.empty);
  check(checks.at('ignoreRows', 'matching'), Object.keys(ignoreRows?.matching ?? {}));
}

export function checkColumn(checks: Checks, rules: ColumnRules, field: Field, key: boolean): void {
  checks.at('extract').pattern(rules.extract);
  if (rules.value !== undefined) {
    checks.at('value').literal(field, rules.value, { key });
    for (const other of Object.keys(rules).filter((name) => name !== 'value' && name !== 'onEmpty')) {
      checks.at(other).fail(`A column with a fixed value reads no cell, so ${other} has no effect.`);
    }
  }
  if (rules.compute !== undefined) {
    for (const other of ['from', 'at', 'optional', 'percent', 'fillDown'] as const)
      if (other in rules)
        checks
          .at(other)
          .fail(`A computed column reads no cell, so ${other} has no effect. Make the cell an input.`);
  }
  checkContext(checks, rules);
  if (rules.split !== undefined && field.type !== 'list')
    checks.at('split').fail(`Only a list is split, and this field is ${field.type}.`);

  if (key && rules.optional) checks.at('optional').fail('Every file must have the key.');
  if (key && rules.onEmpty && rules.onEmpty !== 'reject') checks.at('onEmpty').fail('A key cannot be empty.');
  else if (field.required && rules.onEmpty === 'clear')
    checks.at('onEmpty').fail('A required field cannot be cleared.');

  checkValueRules(checks, rules, field.type === 'list' ? memberOf(field) : field, key);
}

/** The rules that turn a cell, or each member of a list, into a value. */
function checkValueRules(checks: Checks, rules: ColumnRules, field: Field, key: boolean): void {
  for (const [theirs, ours] of Object.entries(rules.map ?? {})) {
    // A word mapped to nothing is an empty cell, and onEmpty decides about those.
    if (ours) checks.at('map', theirs).literal(field, ours, { key });
  }
  if (rules.pad && !['text', 'gtin', 'reference', 'enum'].includes(field.type)) {
    checks.at('pad').fail(`Only codes have leading zeros, and this field is ${field.type}.`);
  }
  if (
    rules.percent &&
    field.type !== 'decimal' &&
    (field.type !== 'integer' || rules.percent === 'fraction')
  ) {
    checks
      .at('percent')
      .fail(
        `A field of type ${field.type} cannot hold a percentage as ${rules.percent === 'points' ? 'points' : 'a fraction'}.`,
      );
  }
  if (!rules.round) return;
  if (field.type === 'date' || field.type === 'timestamp') {
    if (rules.round !== 'down') checks.at('round').fail(`A ${field.type} can only be rounded down.`);
  } else if (field.type !== 'integer' && (field.type !== 'decimal' || field.scale === undefined)) {
    checks.at('round').fail('Only an integer, or a decimal with a scale, can be rounded.');
  }
}

function checkContext(checks: Checks, { from = [], at, fillDown }: ColumnRules): void {
  const name = from.find((header) => CONTEXT_NAMES.includes(header));
  if (name && from.length > 1)
    checks.at('from').fail(`${name} cannot be one of several alternatives. Use coalesce(…) in compute.`);
  for (const [setting, value] of Object.entries({ at, fillDown }))
    if (name && value)
      checks.at(setting).fail(`${name} is no column of the file, so ${setting} has no effect.`);
  if (typeof fillDown === 'string' && CONTEXT_NAMES.includes(fillDown))
    checks.at('fillDown').fail('Write true. No value is ever filled across a heading or a sheet.');
}

export function checkFileSettings(
  checks: Checks,
  { encoding, timeZone, delimiter, quote = '"', escape, sheet, headerRow, headerRows = 1 }: FileSettings,
): void {
  if (sheet !== undefined && sheetChoice(sheet).wanted.length === 0)
    checks.at('sheet').fail("This list only leaves sheets out. Start it with '*'.");
  if (encoding !== undefined && !knownEncoding(encoding)) {
    checks
      .at('encoding')
      .fail(`"${encoding}" is not a known encoding, such as utf-8, windows-1252, cp850 or gbk.`);
  }
  if (timeZone !== undefined && !isTimeZone(timeZone)) {
    checks.at('timeZone').fail(`"${timeZone}" is not a known time zone, such as Europe/Berlin or UTC.`);
  }
  if (headerRow === 0 && headerRows > 1)
    checks.at('headerRows').fail('headerRow: 0 says that there is no header.');
  if (escape !== undefined && quote === '')
    checks.at('escape').fail('With quoting off, no quote needs an escape.');
  else if (escape !== undefined && (/[\s\p{L}\p{N}]/u.test(escape) || (delimiter ?? ',;|').includes(escape)))
    checks.at('escape').fail("An escape is a mark other than the delimiter, such as '\\'.");
  if (delimiter === undefined) return;
  if (/^(\\t|tab)$/i.test(delimiter)) checks.at('delimiter').fail('Write a tab as "\\t", in double quotes.');
  if (/[\r\n]/.test(delimiter) || (quote !== '' && delimiter.includes(quote))) {
    checks.at('delimiter').fail('A delimiter cannot hold a line break or the quote.');
  }
}
