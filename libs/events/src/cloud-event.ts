import type { ItemEventData, PublishedEvent } from '@feedwright/contracts';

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

export const itemKeyOf = ({ supplier, key }: Pick<ItemEventData, 'supplier' | 'key'>): string =>
  JSON.stringify([supplier, ...Object.values(key)]);

/** This runs for every item, so only `data` is escaped: the attributes are Feedwright's own plain names. */
export function serialise<Cursor extends string | undefined>(
  source: string,
  { id, type, time, key, data }: EventContent,
  cursor: Cursor,
): SerialisedEvent & { cursor: Cursor } {
  const json =
    `{"specversion":"1.0","id":"${id}","source":"${source}","type":"${type}","time":"${time}",` +
    `"datacontenttype":"application/json",${cursor ? `"cursor":"${cursor}",` : ''}"data":${JSON.stringify(data)}}`;
  return { id, type, source, key, json, cursor };
}
