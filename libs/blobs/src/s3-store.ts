import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  CopyObjectCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import type { BlobRef } from '@feedwright/contracts';
import { BlobUnreadable, chunksOf, type PlainStore } from './blob-store';
import { Tally } from './checksum';
import { LocalCopies } from './local-copies';
import type { S3Settings } from './settings';
import { readVerified } from './verified-file';

const PART_BYTES = 8 * 2 ** 20;
const PARTS_AT_ONCE = 4;
/** The most that S3 copies in one request. */
const COPY_BYTES_MAX = 5 * 2 ** 30;
const CONNECT_MS_MAX = 10_000;
const SILENCE_MS_MAX = 60_000;

export async function openS3Store(settings: S3Settings): Promise<PlainStore> {
  const { bucket, prefix, region, endpoint, credentials } = settings;
  const client = new S3Client({
    region,
    endpoint,
    credentials,
    forcePathStyle: endpoint !== undefined,
    requestHandler: { connectionTimeout: CONNECT_MS_MAX, socketTimeout: SILENCE_MS_MAX },
    // Blobs carry their own checksum, and several other makers' servers refuse the SDK's.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
  const locate = (key: string): { Bucket: string; Key: string } => ({ Bucket: bucket, Key: prefix + key });

  /** Throws at its end if the content is not the blob's. */
  async function* download(ref: BlobRef): AsyncGenerator<Uint8Array> {
    const { Body } = await existing(ref, client.send(new GetObjectCommand(locate(ref.key))));
    const tally = new Tally();
    if (Body instanceof Readable) yield* tally.through(Body);
    tally.verify(ref);
  }

  async function read(ref: BlobRef): Promise<Buffer> {
    const chunks = [];
    for await (const chunk of download(ref)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  const put: PlainStore['put'] = async (key, content) => {
    const tally = new Tally();
    const body = Readable.from(copiesOf(tally.through(chunksOf(content))));
    const params = { ...locate(key), Body: body };
    await new Upload({ client, params, partSize: PART_BYTES, queueSize: PARTS_AT_ONCE }).done();
    return tally.ref(key);
  };

  async function confirm(ref: BlobRef): Promise<void> {
    const { ContentLength } = await existing(ref, client.send(new HeadObjectCommand(locate(ref.key))));
    if (ContentLength !== ref.bytes) throw new BlobUnreadable(ref.key, 'damaged');
  }

  const copies = new LocalCopies(settings.copiesFolder, {
    confirm,
    download: (ref, path) => pipeline(download(ref), createWriteStream(path, { highWaterMark: 2 ** 20 })),
  });

  return {
    settings,
    put,

    async copy(ref, key) {
      if (ref.bytes > COPY_BYTES_MAX) return put(key, download(ref));
      const source = `${bucket}/${prefix}${ref.key}`.split('/').map(encodeURIComponent).join('/');
      // Servers differ in how they report that the source of a copy is missing.
      await confirm(ref);
      await client.send(new CopyObjectCommand({ ...locate(key), CopySource: source }));
      return { ...ref, key };
    },

    read,

    async atHand(ref) {
      const path = await copies.pathOf(ref);
      return (parts) => readVerified(path, ref, parts);
    },

    withFile: (ref, use) => copies.lend(ref, use),

    async *list(folder) {
      const pages = paginateListObjectsV2({ client }, { Bucket: bucket, Prefix: `${prefix}${folder}/` });
      for await (const { Contents = [] } of pages) {
        for (const { Key, LastModified } of Contents) {
          if (Key && LastModified) yield { key: Key.slice(prefix.length), modifiedAt: LastModified };
        }
      }
    },

    async deleteUnder(keyPrefix) {
      const folder = keyPrefix.replace(/\/?$/, '/');
      await copies.forgetUnder(folder);
      const pages = paginateListObjectsV2({ client }, { Bucket: bucket, Prefix: prefix + folder });
      for await (const { Contents = [] } of pages) {
        if (Contents.length === 0) continue;
        const Delete = { Objects: Contents.map(({ Key }) => ({ Key })), Quiet: true };
        const { Errors: [refused] = [] } = await client.send(
          withContentMd5(new DeleteObjectsCommand({ Bucket: bucket, Delete })),
        );
        if (refused) throw new Error(`S3 did not delete ${refused.Key}: ${refused.Code}`);
      }
    },
  };
}

/** This request needs a checksum. The SDK sends a CRC32, which some servers refuse; Amazon's takes either. */
function withContentMd5(command: DeleteObjectsCommand): DeleteObjectsCommand {
  command.middlewareStack.add(
    (next) => (args) => {
      const { headers, body } = args.request as { headers: Record<string, string>; body: string };
      delete headers['x-amz-checksum-crc32'];
      delete headers['x-amz-sdk-checksum-algorithm'];
      headers['content-md5'] = createHash('md5').update(body).digest('base64');
      return next(args);
    },
    // After the SDK has added its checksum, and before it signs.
    { step: 'build', priority: 'low' },
  );
  return command;
}

async function existing<T>({ key }: BlobRef, answer: Promise<T>): Promise<T> {
  try {
    return await answer;
  } catch (error) {
    const missing = error instanceof Error && ['NoSuchKey', 'NotFound'].includes(error.name);
    throw missing ? new BlobUnreadable(key, 'missing') : error;
  }
}

/** The uploader keeps chunks until a part is full, by when their source may have reused its buffer. */
async function* copiesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}
