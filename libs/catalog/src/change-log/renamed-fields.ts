import type { PlanDetails } from '@feedwright/contracts';
import { renamedKeys } from '../items/item-model';
import { presentName, storedName, type LineFormat } from './change';

// History is not rewritten when a field is renamed. Its layouts are, and they say what the lines' names stand for.

export function renamedLayout(layout: LineFormat, from: string, to: string): LineFormat {
  // An earlier field of the new name is another one, and its values must not pass for this one's.
  const rename = (name: string): string =>
    name === from ? to : name === to ? `${to} (before ${from})` : name;
  const names = Object.keys(layout.types).map((now) => [storedName(layout)(now), rename(now)] as const);
  return {
    ...layout,
    key: layout.key.map(rename),
    fields: layout.fields.map(rename),
    cleared: layout.cleared.map(rename),
    publish: layout.publish.map(rename),
    types: renamedKeys(layout.types, rename),
    presentNames: Object.fromEntries(names.filter(([stored, now]) => stored !== now)),
  };
}

export const renamedDetails = (details: PlanDetails, layout: LineFormat): PlanDetails => ({
  ...details,
  fields: renamedKeys(details.fields, presentName(layout)),
  moves: renamedKeys(details.moves, presentName(layout)),
});
