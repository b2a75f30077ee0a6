import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { Readable } from 'node:stream';
import {
  GetObjectCommand,
  HeadObjectCommand,
  paginateListObjectsV2,
  S3Client,
  S3ServiceException,
  type S3ClientConfig,
} from '@aws-sdk/client-s3';
import type { SourceDefinition } from '@feedwright/contracts';
import type { Egress } from '@feedwright/egress';
import { shortDownload } from '../source';
import type { Entry, Store } from './store';

export async function openS3(
  definition: SourceDefinition,
  byOperator: boolean,
  egress: Egress,
  signal: AbortSignal,
): Promise<Store> {
  const { endpoint, region = 'us-east-1' } = definition;
  if (endpoint) await egress.resolve(new URL(endpoint).hostname);
  const agent = { lookup: egress.lookup, keepAlive: true };
  const client = new S3Client({
    endpoint,
    region,
    forcePathStyle: endpoint !== undefined,
    followRegionRedirects: !endpoint,
    ...credentialsOf(definition, byOperator, egress),
    // Some other makers' servers refuse the SDK's checksum headers, which it adds even to a download.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: endpoint ? 'WHEN_REQUIRED' : 'WHEN_SUPPORTED',
    ignoreConfiguredEndpointUrls: true,
    requestHandler: { httpAgent: new HttpAgent(agent), httpsAgent: new HttpsAgent(agent) },
  });
  signal.throwIfAborted();
  signal.addEventListener('abort', () => client.destroy());
  const Bucket = new URL(definition.url).hostname;
  const options = { abortSignal: signal };

  return {
    showsUnfinishedFiles: false,
    async list(folder, wanted) {
      const Prefix = folder.slice(1);
      const entries: Entry[] = [];
      for await (const page of paginateListObjectsV2(
        { client },
        { Bucket, Prefix, Delimiter: '/' },
        options,
      )) {
        for (const { Key = '', ...object } of page.Contents ?? []) {
          const name = Key.slice(Prefix.length);
          if (name && wanted(name)) entries.push(entryOfObject(name, object));
        }
      }
      return entries;
    },
    async stat(folder, name) {
      try {
        const head = await client.send(
          new HeadObjectCommand({ Bucket, Key: folder.slice(1) + name }),
          options,
        );
        return entryOfObject(name, { ...head, Size: head.ContentLength });
      } catch (error) {
        if (!(error instanceof S3ServiceException)) throw error;
        if (error.$metadata.httpStatusCode === 404) return undefined;
        // The answer to HEAD has no body that could say more.
        throw new Error(`The server answered ${error.$metadata.httpStatusCode}.`, { cause: error });
      }
    },
    async *read(folder, { name, bytes }) {
      const { Body } = await client.send(
        new GetObjectCommand({ Bucket, Key: folder.slice(1) + name }),
        options,
      );
      if (!(Body instanceof Readable)) return;
      let got = 0;
      try {
        for await (const chunk of Body) {
          got += chunk.length;
          yield chunk;
        }
      } catch {
        throw shortDownload(name, got + Body.readableLength, bytes);
      }
    },
  };
}

function entryOfObject(name: string, object: { Size?: number; ETag?: string; LastModified?: Date }): Entry {
  const modifiedAt = object.LastModified ?? new Date();
  // A listing may have milliseconds, which a header never has.
  const stamp = `${object.ETag?.replaceAll('"', '')} ${Math.floor(modifiedAt.getTime() / 1_000)}`;
  return { name, bytes: object.Size ?? 0, modifiedAt, stamp };
}

function credentialsOf(
  { accessKeyId, secretAccessKey }: SourceDefinition,
  byOperator: boolean,
  egress: Egress,
): S3ClientConfig {
  if (accessKeyId && secretAccessKey) {
    return { credentials: { accessKeyId, secretAccessKey: egress.secret(secretAccessKey) } };
  }
  if (byOperator) return {};
  // Left alone, the SDK would sign with the server's own credentials. A tenant with no key reads as anybody.
  return {
    credentials: { accessKeyId: '', secretAccessKey: '' },
    signer: { sign: async (request) => request },
  };
}
