import { resolve } from 'node:path';
import { InvalidSetting } from '@feedwright/runtime';

export interface S3Settings {
  kind: 's3';
  bucket: string;
  /** Empty, or ends in a slash. */
  prefix: string;
  region: string;
  /** For a server other than Amazon's. */
  endpoint?: string;
  /** When absent, the AWS SDK looks in its usual places. */
  credentials?: { accessKeyId: string; secretAccessKey: string };
  /** Holds local copies of what has been read. */
  copiesFolder: string;
}

/** Plain data, so that a worker can open the same store. */
export type BlobSettings = { kind: 'folder'; folder: string } | S3Settings;

export function readBlobSettings(env: NodeJS.ProcessEnv, home: string): BlobSettings {
  const setting = (name: string): string | undefined => env[`FEEDWRIGHT_S3_${name}`] || undefined;
  const bucket = setting('BUCKET');
  const endpoint = setting('ENDPOINT');
  const accessKeyId = setting('ACCESS_KEY_ID');
  const secretAccessKey = setting('SECRET_ACCESS_KEY');

  // Falling back to a folder would leave each service with files that the others cannot see.
  if (!bucket && (endpoint ?? accessKeyId)) refuse('BUCKET', 'needed with the other S3 settings');
  if (!bucket) return { kind: 'folder', folder: resolve(home, 'blobs') };
  if (/[/:\s]/.test(bucket)) refuse('BUCKET', "expected a bucket's name alone, without s3:// or a path");
  if (endpoint && !/^https?:\/\/./.test(endpoint)) refuse('ENDPOINT', 'expected an http:// or https:// URL');
  if (!accessKeyId !== !secretAccessKey)
    refuse(accessKeyId ? 'SECRET_ACCESS_KEY' : 'ACCESS_KEY_ID', 'needed with the other half of the key');

  const prefixParts = (setting('PREFIX') ?? '').split('/').filter(Boolean);
  return {
    kind: 's3',
    bucket,
    prefix: prefixParts.map((part) => `${part}/`).join(''),
    region: setting('REGION') ?? (env.AWS_REGION || 'us-east-1'),
    endpoint,
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined,
    copiesFolder: resolve(home, 'blob-copies'),
  };
}

function refuse(name: string, why: string): never {
  throw new InvalidSetting(`FEEDWRIGHT_S3_${name}: ${why}`);
}
