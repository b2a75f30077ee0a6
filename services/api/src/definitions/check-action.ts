import type { CatalogDefinition, FeedDefinition } from '@feedwright/contracts';
import type { Checks } from './checks';

export function checkAction(checks: Checks, feed: FeedDefinition, { table }: CatalogDefinition): void {
  const { action, missing } = feed;
  if (!action) return;
  const place = checks.at('action');
  if (feed.mode === 'snapshot')
    place.fail(
      'A file with actions lists only what changed, so it needs "mode: partial". In a snapshot, use where.',
    );
  if (feed.also !== undefined || feed.each !== undefined || feed.onDuplicate === 'merge')
    place.fail(
      'An action is for one row and one item, so it cannot go with also, each or "onDuplicate: merge".',
    );
  if (table && table.activeColumn === undefined && !missing.delete && Object.keys(missing.set).length === 0)
    place.fail(
      'The table has no activeColumn, so a feed that deactivates needs missing.set, such as { stock: 0 }.',
    );
  if (missing.afterFiles > 1)
    checks.at('missing', 'afterFiles').fail('A row deactivates its item at once, so this has no effect.');

  const folded = (word: string): string => word.toLowerCase();
  for (const word of action.deactivate) {
    if (word === '') place.at('deactivate').fail('An empty cell must never take an item off sale.');
    else if (action.upsert.map(folded).includes(folded(word)))
      place.at('deactivate').fail(`"${word}" is also listed under upsert.`);
  }
  for (const word of [...action.upsert, ...action.deactivate])
    if (word !== word.trim()) place.fail(`No cell can say "${word}", since cells are trimmed.`);
}
