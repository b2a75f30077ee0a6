import { sourceKindOf, type SourceDefinition } from '@feedwright/contracts';

export interface Location {
  /** Ends in a slash. */
  folder: string;
  /** A name or a pattern. */
  name: string;
}

/** The path of a folder, SFTP or S3 source. Throws a URIError on a stray "%". */
export function locationOf(url: string): Location {
  const path = url.startsWith('/') ? url : decodeURIComponent(new URL(url).pathname) || '/';
  const nameStart = path.lastIndexOf('/') + 1;
  return { folder: path.slice(0, nameStart), name: path.slice(nameStart) || '*' };
}

/** For messages: without the user, the query and a web address's folders, which may hold a key. */
export function displayUrl(url: string): string {
  if (sourceKindOf(url) === 'folder') return url;
  const { protocol, host, pathname } = new URL(url);
  const path = sourceKindOf(url) === 'http' ? pathname.replace(/^\/.+\//, '/…/') : pathname;
  return `${protocol}//${host}${path.replaceAll('%7B', '{').replaceAll('%7D', '}')}`;
}

export const userOf = ({ url, user }: SourceDefinition): string =>
  user ?? decodeURIComponent(new URL(url).username);
