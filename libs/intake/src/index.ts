export { checkedEffective, isFarFuture, isTooFarToSchedule, TOO_FAR_TO_SCHEDULE } from './future-time';
export { claimKey, importOfKey } from './idempotency';
export {
  checkedAsOf,
  checkFileSize,
  receiveFile,
  storeUpload,
  type Intake,
  type StoredFile,
} from './receive-file';
export { receive, withNewImport } from './start-import';
