export interface Entry {
  name: string;
  bytes: number;
  modifiedAt: Date;
  /** Differs whenever the content may. */
  stamp: string;
}

/** A place with folders and files: the local disk, an SFTP server or a bucket. A folder's path ends in a slash. */
export interface Store {
  /** False where a file shows up only once it is whole. */
  showsUnfinishedFiles: boolean;
  /** The files right in the folder whose names are wanted. */
  list(folder: string, wanted: (name: string) => boolean): Promise<Entry[]>;
  stat(folder: string, name: string): Promise<Entry | 'folder' | undefined>;
  read(folder: string, entry: Entry): AsyncIterable<Uint8Array>;
}

export const fileEntry = (name: string, bytes: number, modifiedMs: number): Entry => ({
  name,
  bytes,
  modifiedAt: new Date(modifiedMs),
  stamp: `${bytes} ${modifiedMs}`,
});

export const isFile = (found: Entry | 'folder' | undefined): found is Entry => typeof found === 'object';
