import type { BlobStore } from './blob-store';
import { openFolderStore } from './folder-store';
import type { BlobSettings } from './settings';
import { withTexts } from './texts/text-store';

export {
  BlobUnreadable,
  readJson,
  unlessUnreadable,
  type BlobStore,
  type LocalText,
  type ReadInto,
} from './blob-store';
export * from './chain';
export * from './scratch-blobs';
export * from './settings';
export * from './shelf';
export { asWholeFile, openText, TextFile } from './texts/text-file';
export * from './tidy-disk';

export async function openBlobStore(settings: BlobSettings): Promise<BlobStore> {
  if (settings.kind === 'folder') return withTexts(openFolderStore(settings.folder));
  const { openS3Store } = await import('./s3-store');
  return withTexts(await openS3Store(settings));
}
