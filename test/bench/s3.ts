import { join } from 'node:path';
import { s3Proxy, startS3, type S3Server } from '../support/s3';
import { run } from './rig';

/** It starts later, but without it S3Proxy hashes a large file many times more slowly. */
const FULL_COMPILER = '-XX:TieredStopAtLevel=4';

const minio: S3Server = async (address, { accessKeyId, secretAccessKey }, folder) => [
  'env',
  `MINIO_ROOT_USER=${accessKeyId}`,
  `MINIO_ROOT_PASSWORD=${secretAccessKey}`,
  'MINIO_BROWSER=off',
  'MINIO_UPDATE=off',
  ...['minio', 'server', join(folder, 'objects'), '--address', address, '--certs-dir', join(folder, 'certs')],
];

const hasMinio = await run('minio', ['--version']).then(Boolean, () => false);

/** S3Proxy needs more of the shared cores than the whole import does, so MinIO serves where it is installed. */
export const S3_SERVER = hasMinio ? 'MinIO' : 'S3Proxy';
export const startBenchS3 = () => startS3(hasMinio ? minio : s3Proxy(FULL_COMPILER));
