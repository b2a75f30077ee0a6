import type { PublishedEvent } from '@feedwright/contracts';

/** A CloudEvent as one line of JSON, and what a transport must know without parsing it. */
export interface SerialisedEvent {
  id: string;
  type: string;
  source: string;
  /** Events with one key stay in order. */
  key: string;
  json: string;
}

export interface ResumableEvent extends SerialisedEvent {
  cursor: string;
}

export interface CatalogName {
  tenant: string;
  catalog: string;
}

type DataOf<Event extends PublishedEvent> = Event extends unknown ? Pick<Event, 'type' | 'data'> : never;
export type EventContent = DataOf<PublishedEvent> & { id: string; time: string; key: string };

export const sourceOf = ({ tenant, catalog }: CatalogName): string => `/feedwright/${tenant}/${catalog}`;

/** A text made with + stays a tree of its parts, which would be walked again for each event that holds it. */
export const inOnePiece = (...parts: string[]): string => parts.join('');

export type Serialiser = <Cursor extends string | undefined>(
  id: string,
  key: string,
  dataJson: string,
  cursor: Cursor,
) => SerialisedEvent & { cursor: Cursor };

/** For events that share these attributes. None is escaped: they are Feedwright's own plain names. */
export function serialiser(source: string, type: PublishedEvent['type'], time: string): Serialiser {
  const shared = inOnePiece(
    `","source":"${source}","type":"${type}","time":"${time}",`,
    '"datacontenttype":"application/json",',
  );
  return (id, key, dataJson, cursor) => {
    const json = `{"specversion":"1.0","id":"${id}${shared}${cursor ? `"cursor":"${cursor}",` : ''}"data":${dataJson}}`;
    return { id, type, source, key, json, cursor };
  };
}

export function serialise<Cursor extends string | undefined>(
  source: string,
  { id, type, time, key, data }: EventContent,
  cursor: Cursor,
): SerialisedEvent & { cursor: Cursor } {
  return serialiser(source, type, time)(id, key, JSON.stringify(data), cursor);
}
