import type {
  CatalogDefinition,
  CatalogView,
  FeedDefinition,
  FeedView,
  Field,
  InputOf,
  ListField,
} from '@feedwright/client';

/** A field of any type, with room for the settings of every other. */
export type AnyField = Pick<Field, 'type'> &
  Omit<ListField, 'type' | 'of'> & { of?: string; to?: unknown; caseInsensitive?: boolean };
export type Catalog = Omit<CatalogDefinition, 'fields'> & { fields: Record<string, AnyField> };

/** A new feed has no mode until a person chooses one: the wrong one takes a whole range off sale. */
export type Feed = Omit<FeedDefinition, 'mode'> & Partial<Pick<FeedDefinition, 'mode'>>;

/** What the wizard and the editor work on: one feed, with the catalogs that it fills. */
export interface Setup {
  name: string;
  feed: Feed;
  catalogs: Record<string, Catalog>;
}

/** The versions that a setup started from. */
export interface Saved {
  feed?: FeedView;
  catalogs: CatalogView[];
}

export const catalogsOf = ({ catalog, also = {} }: Feed): string[] => [catalog, ...Object.keys(also)];

export const mergesOffers = ({ source }: Feed): boolean => source !== undefined && 'catalog' in source;

export const setupOf = ({ feed, catalogs }: Required<Saved>): Setup => ({
  name: feed.name,
  feed: feed.definition,
  catalogs: Object.fromEntries(catalogs.map(({ name, definition }) => [name, definition])),
});

export const isSame = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

export type Proposal = Required<Pick<InputOf<'POST /v1/definition'>, 'text' | 'basedOn'>>;

/** What to send. It names the versions that it replaces, so it never overwrites what it has not seen. */
export function proposalOf({ name, feed, catalogs }: Setup, saved: Saved): Proposal {
  const savedAs = (catalog: string): CatalogView | undefined =>
    saved.catalogs.find((one) => one.name === catalog);
  const changed = Object.entries(catalogs).filter(
    ([own, catalog]) => !isSame(catalog, savedAs(own)?.definition),
  );
  const renamedFrom = saved.feed?.name === name ? undefined : saved.feed?.name;
  return {
    text: JSON.stringify({
      catalogs: Object.fromEntries(changed),
      feeds: { [name]: { renamedFrom, ...feed, mode: feed.mode ?? 'partial' } },
    }),
    basedOn: {
      catalogs: Object.fromEntries(changed.map(([own]) => [own, savedAs(own)?.version ?? 0])),
      feeds: { [name]: 0, ...(saved.feed && { [saved.feed.name]: saved.feed.version }) },
    },
  };
}
