type Node = Record<string, unknown>;

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null;

/**
 * Where a released JSON Schema was changed in a way that breaks someone. Stored events must stay readable and
 * running subscribers must understand new ones, so only wording and new optional properties are allowed,
 * and new choices in a list whose description tells subscribers to expect them.
 */
export function incompatibilities(released: unknown, current: unknown, path = '#'): string[] {
  if (!isNode(released) || !isNode(current)) {
    if (released === current) return [];
    return [
      `${path} was ${released === undefined ? 'added' : current === undefined ? 'removed' : 'changed'}`,
    ];
  }
  return Object.keys({ ...released, ...current }).flatMap((keyword) => {
    const [before, after, at] = [released[keyword], current[keyword], `${path}/${keyword}`];
    if (keyword === 'description') return [];
    if (keyword === 'properties' && isNode(before) && isNode(after)) {
      // A new property that is required shows under `required`.
      return Object.keys(before).flatMap((name) =>
        incompatibilities(before[name], after[name], `${at}/${name}`),
      );
    }
    const isOpen = ['enum', 'type'].includes(keyword) && String(current['description']).includes('may add');
    if (isOpen && Array.isArray(before) && Array.isArray(after))
      return before.every((choice) => after.includes(choice)) ? [] : [`${at} was changed`];
    if (['required', 'enum'].includes(keyword) && Array.isArray(before) && Array.isArray(after)) {
      return incompatibilities(JSON.stringify(before.toSorted()), JSON.stringify(after.toSorted()), at);
    }
    return incompatibilities(before, after, at);
  });
}
