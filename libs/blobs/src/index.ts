import type { BlobSettings, BlobStore } from './blob-store';
import { openFolderStore } from './folder-store';

export * from './blob-store';

export async function openBlobStore(settings: BlobSettings): Promise<BlobStore> {
  return openFolderStore(settings.folder);
}
