import { KEY_SEPARATOR, Refusal, type Family, type Page } from '@feedwright/contracts';
import type { Database } from '@feedwright/database';
import { pageOf, readCursor } from '../page';
import { decodeChange, groupsOf, keyObject, type Change } from './change';
import { loadParts, type Plan } from './changesets';
import { fillKeptValues } from './kept-values';
import { plannedChangeOf } from './preview';

/** Of one family in one catalog. The list of changes has the rest. */
const SHOWN_CHANGES_MAX = 200;

const NEXT_FAMILIES = `
  SELECT DISTINCT family COLLATE "C" FROM feedwright.change_chunks, unnest(families) AS family
  WHERE changeset_id = ANY ($1) AND family COLLATE "C" > $2 AND ($3::text IS NULL OR family = $3)
  ORDER BY 1 LIMIT $4`;

// `families && $2` would hold each of a chunk's lines against each of the page's families, where ANY uses a hash.
const LINES_OF_FAMILIES = `
  SELECT family, lines, file_row, text FROM (
    SELECT family, file_row, text, count(*) OVER whole::integer AS lines,
      row_number() OVER (whole ORDER BY first_seq, place) AS number
    FROM feedwright.change_chunks,
      unnest(families, row_numbers, string_to_array(body, E'\\n')) WITH ORDINALITY AS line (family, file_row, text, place)
    WHERE changeset_id = $1 AND family = ANY ($2)
      AND EXISTS (SELECT FROM unnest(families) AS listed WHERE listed = ANY ($2) OFFSET 0)
    WINDOW whole AS (PARTITION BY family)) AS found
  WHERE number <= ${SHOWN_CHANGES_MAX} ORDER BY number`;

/** The families that a plan with several parts has a line for, by catalog and key. `only` is one family's identity. */
export async function readPlannedFamilies(
  db: Database,
  planId: string,
  { only, after, limit }: { only?: string; after?: string; limit: number },
): Promise<Page<Family>> {
  const parts = await loadParts(db, planId);
  if (parts.length === 1)
    throw new Refusal('request.invalid', 'This import fills one catalog. List its changes instead.');
  const roots = parts.filter(({ catalog, root }) => catalog === root);
  const [lastRoot = parts[0].catalog, lastFamily = ''] = readCursor(after, 2) ?? [];
  const from = roots.findIndex(({ catalog }) => catalog === lastRoot);

  const found: { item: Family; cursor: string[] }[] = [];
  for (const root of roots.slice(from, only === undefined ? undefined : 1)) {
    const members = parts.filter((part) => part.root === root.catalog);
    const identities = await db.tuples<[string]>(NEXT_FAMILIES, [
      members.map(({ id }) => id),
      root.catalog === lastRoot ? lastFamily : '',
      only,
      limit + 1 - found.length,
    ]);
    for (const [identity, item] of await readFamilies(db, root, members, identities.flat()))
      found.push({ item, cursor: [root.catalog, identity] });
  }
  const page = pageOf(found, limit);
  // A line may do no more than end a count of absences.
  return { ...page, items: page.items.filter(({ changes }) => changes.length > 0) };
}

async function readFamilies(
  db: Database,
  root: Plan,
  members: Plan[],
  identities: string[],
): Promise<Map<string, Family>> {
  const families = new Map<string, Family>();
  for (const identity of identities) {
    const key = keyObject(root.layout.key, identity.split(KEY_SEPARATOR));
    families.set(identity, { catalog: root.catalog, key, changes: [], more: 0 });
  }
  for (const part of identities.length > 0 ? members : []) {
    const lines = await db.tuples<[string, number, number, string]>(LINES_OF_FAMILIES, [part.id, identities]);
    const shown: [Family, Change][] = [];
    for (const [identity, count] of new Map(lines.map(([identity, count]) => [identity, count]))) {
      const family = families.get(identity);
      if (family) family.more += Math.max(0, count - SHOWN_CHANGES_MAX);
    }
    for (const [identity, , row, text] of lines) {
      const [family, change] = [families.get(identity), decodeChange(text, row, part.layout)];
      if (family && groupsOf(change).length > 0) shown.push([family, change]);
    }
    await fillKeptValues(
      db,
      part,
      shown.map(([, change]) => change),
    );
    for (const [family, change] of shown) {
      const planned = plannedChangeOf(change, part.layout.key, part.catalog);
      family.changes.push(planned);
      // An identity has lost the case of a caseless key.
      if (part === root) family.key = planned.key;
    }
  }
  return families;
}
