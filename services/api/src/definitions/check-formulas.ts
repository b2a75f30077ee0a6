import { fieldOfColumn, type FeedSpec } from '@feedwright/contracts';
import { compileFormulas } from '@feedwright/values';
import { checkField } from './check-catalog';
import { checkColumn } from './check-feed';
import { checkSettingsOf } from './check-list';
import type { Checks } from './checks';

/** A feed's inputs, computed columns and `where`. */
export function checkFormulas(checks: Checks, spec: Omit<FeedSpec, 'basis'>): void {
  for (const [name, { type = 'text', required, scale, min, max, pattern, ...rules }] of Object.entries(
    spec.feed.inputs ?? {},
  )) {
    const place = checks.at('inputs', name);
    const before = checks.mistakes.length;
    if (name in spec.catalog.fields)
      place.fail(`${name} is a field of the catalog. Give the input another name.`);
    checkSettingsOf(place, `An input of the type ${type}`, type, spec.feed.inputs?.[name] ?? {});
    if (checks.mistakes.length === before) checkField(place, fieldOfColumn(spec, name), { catalogs: {} });
    if (checks.mistakes.length === before) checkColumn(place, rules, fieldOfColumn(spec, name), false);
  }
  for (const { path, message } of compileFormulas(spec).mistakes) checks.at(...path).fail(message);
}
