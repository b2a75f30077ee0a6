import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { accepts } from '../../infra/ports';
import { freePort, javaFor, startServerProcess } from './programs';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const BUCKET = 'feedwright';

type Credentials = { accessKeyId: string; secretAccessKey: string };
/** Gives the command that serves on this address, with its files in the folder. */
export type S3Server = (
  address: string,
  credentials: Credentials,
  folder: string,
) => Promise<[string, ...string[]]>;

/** It checks signatures, and keeps objects in memory. */
export const s3Proxy =
  (...javaOptions: string[]): S3Server =>
  async (address, credentials, folder) => {
    const properties = [
      `s3proxy.endpoint=http://${address}`,
      's3proxy.authorization=aws-v4',
      `s3proxy.identity=${credentials.accessKeyId}`,
      `s3proxy.credential=${credentials.secretAccessKey}`,
      // A benchmark sends its whole file in one request.
      `s3proxy.v4-max-non-chunked-request-size=${2 ** 30}`,
      'jclouds.provider=transient',
      'jclouds.identity=unused',
      'jclouds.credential=unused',
    ];
    const file = join(folder, 's3proxy.properties');
    await writeFile(file, properties.join('\n'));
    return [...javaFor('s3'), ...javaOptions, 'org.gaul.s3proxy.Main', '--properties', file];
  };

/** An S3 server of one's own on loopback, with one empty bucket. */
export async function startS3(server = s3Proxy()) {
  const folder = await mkdtemp(join(tmpdir(), 'feedwright-s3-'));
  const credentials = { accessKeyId: 'test', secretAccessKey: randomUUID() };
  const port = await freePort();
  const endpoint = `http://127.0.0.1:${port}`;
  const kill = await startServerProcess(
    await server(`127.0.0.1:${port}`, credentials, folder),
    join(folder, 'log'),
    () => accepts(port),
  );

  const client = new S3Client({
    endpoint,
    credentials,
    region: 'us-east-1',
    forcePathStyle: true,
    // S3Proxy refuses the SDK's checksum headers.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
  async function stop() {
    client.destroy();
    await kill();
    await rm(folder, { recursive: true });
  }
  await client.send(new CreateBucketCommand({ Bucket: BUCKET })).catch(async (error) => {
    await stop();
    throw error;
  });

  return {
    endpoint,
    credentials,
    bucket: BUCKET,
    client,
    /** Puts Feedwright's blobs in the bucket. */
    env: {
      FEEDWRIGHT_S3_ENDPOINT: endpoint,
      FEEDWRIGHT_S3_BUCKET: BUCKET,
      FEEDWRIGHT_S3_ACCESS_KEY_ID: credentials.accessKeyId,
      FEEDWRIGHT_S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    },
    stop,
  };
}
