import type { BlobStore } from './blob-store';
import { openFolderStore } from './folder-store';
import type { BlobSettings } from './settings';

export { BlobUnreadable, readJson, unlessUnreadable, type BlobStore } from './blob-store';
export * from './scratch-blobs';
export * from './settings';
export * from './shelf';
export * from './tidy-disk';

export async function openBlobStore(settings: BlobSettings): Promise<BlobStore> {
  if (settings.kind === 'folder') return openFolderStore(settings.folder);
  const { openS3Store } = await import('./s3-store');
  return openS3Store(settings);
}
