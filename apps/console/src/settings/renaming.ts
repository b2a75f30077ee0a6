import type { Catalog, Setup } from './setup';

const renameKeys = <Value>(
  record: Record<string, Value>,
  nameOf: (name: string) => string,
): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [nameOf(name), value]));

export const mapValues = <Value>(
  record: Record<string, Value>,
  change: (value: Value) => Value,
): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** For a field that is not saved yet. A formula that names it is left for `define` to point at. */
export function renameField(setup: Setup, catalog: string, from: string, to: string): Setup {
  const { feed, catalogs } = setup;
  const own = catalogs[catalog];
  const part = catalog === feed.catalog ? feed : feed.also?.[catalog];
  if (!own || !part) return setup;
  const nameOf = (name: string): string => (name === from ? to : name);
  const columns = part.columns && renameKeys(part.columns, nameOf);
  const maxJump = renameKeys(part.guards?.maxJump ?? {}, nameOf);
  const renamed: Catalog = {
    ...own,
    belongsTo: own.belongsTo && nameOf(own.belongsTo),
    key: own.key.map(nameOf),
    fields: renameKeys(own.fields, nameOf),
  };
  return {
    ...setup,
    catalogs: { ...catalogs, [catalog]: renamed },
    feed:
      part === feed
        ? { ...feed, columns, guards: { ...feed.guards, maxJump } }
        : {
            ...feed,
            also: { ...feed.also, [catalog]: { ...part, columns, guards: { ...part.guards, maxJump } } },
          },
  };
}

/** For catalogs that are not saved yet. The parts are named after the feed's own, so that a second shop can have them too. */
export function renameCatalog(setup: Setup, to: string): Setup {
  const { feed, catalogs } = setup;
  if (to === feed.catalog) return setup;
  const nameOf = (name: string): string =>
    name === feed.catalog ? to : `${to}_${name.replace(`${feed.catalog}_`, '')}`;
  const relinked = mapValues(catalogs, (catalog) => ({
    ...catalog,
    fields: mapValues(catalog.fields, (field) =>
      typeof field.to === 'string' ? { ...field, to: nameOf(field.to) } : field,
    ),
  }));
  return {
    ...setup,
    catalogs: renameKeys(relinked, nameOf),
    feed: { ...feed, catalog: to, also: feed.also && renameKeys(feed.also, nameOf) },
  };
}

/** The name, or the first one after it that is free. */
export function freeName(name: string, taken: string[], count = 1): string {
  const numbered = count === 1 ? name : `${name}_${count}`;
  return taken.includes(numbered) ? freeName(name, taken, count + 1) : numbered;
}
