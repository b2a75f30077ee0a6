import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { accepts } from '../../infra/ports';
import { findProgram, freePort, startServerProcess } from './programs';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const BUCKET = 'feedwright';
const PORT_FLAGS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [
  `${part}.port`,
  `${part}.port.grpc`,
]);

/** A SeaweedFS of one's own on loopback, which checks signatures, with one empty bucket. */
export async function startS3() {
  const folder = await mkdtemp(join(tmpdir(), 'feedwright-s3-'));
  const credentials = { accessKeyId: 'test', secretAccessKey: randomUUID() };
  const keys = { accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey };
  const identities = [{ name: 'test', credentials: [keys], actions: ['Admin', 'Read', 'Write', 'List'] }];
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));
  const distinct = new Set<number>();
  while (distinct.size < PORT_FLAGS.length) distinct.add(await freePort());
  const ports = [...distinct];

  const kill = await startServerProcess(
    [
      'env',
      // A new master holds writes for 15 s before it makes a second volume.
      'WEED_MASTER_VOLUME_GROWTH_COPY_1=1',
      findProgram('weed'),
      ...['server', '-s3', '-ip=127.0.0.1', `-dir=${folder}`, `-s3.config=${folder}/s3.json`],
      ...[
        '-master.peers=none',
        '-master.telemetry=false',
        '-master.volumeSizeLimitMB=1024',
        '-volume.max=100',
      ],
      ...[
        '-s3.port.iceberg=0',
        `-s3.localSocket=${folder}/s3.sock`,
        `-filer.localSocket=${folder}/filer.sock`,
      ],
      ...PORT_FLAGS.map((flag, index) => `-${flag}=${ports[index]}`),
    ],
    join(folder, 'log'),
    () => accepts(ports[0]!),
  );

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const client = new S3Client({ endpoint, credentials, region: 'us-east-1', forcePathStyle: true });
  async function stop() {
    client.destroy();
    await kill();
    await rm(folder, { recursive: true });
    for (const [index, flag] of PORT_FLAGS.entries())
      await rm(`/tmp/seaweedfs-${flag.replace('.port.', '-')}-${ports[index]}.sock`, { force: true });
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
