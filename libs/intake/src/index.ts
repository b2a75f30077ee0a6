export { checkedEffective, isFarFuture } from './future-time';
export { claimKey, importOfKey, moveKeys } from './idempotency';
export {
  checkedAsOf,
  checkFileSize,
  receiveFile,
  storeUpload,
  type Intake,
  type StoredFile,
} from './receive-file';
export { receive, withNewImport } from './start-import';
export * from './open-feed';
