import type { Definition, Draft, FeedDefinition, FileSettings } from '@feedwright/client';
import { partsFor } from './family';
import type { Mapping } from './mapping';
import { draftedFeed } from './sample';

/** What the Rules step settles. */
export interface Rules extends Pick<FeedDefinition, 'onInvalid' | 'approval'> {
  name: string;
  supplier: string;
  /** Only for a catalog that is yet to be made. */
  newCatalog: string;
  /** Never guessed: the wrong one takes a whole range off sale. */
  mode: FeedDefinition['mode'] | undefined;
  jumpField: string;
  jumpPercent: string;
  skipsHeadings: boolean;
}

interface Choices {
  draft: Draft;
  settings: FileSettings;
  /** The catalog that the feed fills, unless it makes its own. */
  existingCatalog: string | undefined;
  mapping: Mapping;
  rules: Rules;
}

export function definitionText({ draft, settings, existingCatalog, mapping, rules }: Choices): string {
  const { name, supplier, newCatalog, mode, onInvalid, approval, jumpField, jumpPercent } = rules;
  const drafted = draftedFeed(draft);
  const parts = partsFor(draft, newCatalog);
  const catalogs: Definition['catalogs'] = existingCatalog
    ? {}
    : { [newCatalog]: mapping.catalog, ...parts.catalogs };
  const feed = {
    catalog: existingCatalog ?? newCatalog,
    supplier: supplier.trim() || undefined,
    mode,
    operation: mapping.operation,
    columns: mapping.columns,
    file: { ...drafted?.file, ...settings },
    ignoreRows: rules.skipsHeadings ? drafted?.ignoreRows : undefined,
    where: drafted?.where,
    also: parts.also,
    onInvalid,
    onDuplicate: drafted?.onDuplicate,
    guards: { maxJump: jumpField in mapping.columns ? { [jumpField]: `${jumpPercent}%` } : {} },
    approval,
  };
  return JSON.stringify({ catalogs, feeds: { [name]: feed } });
}
