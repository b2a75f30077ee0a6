import { createHash, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { openAcceptedSet, type AcceptedSet } from '@feedwright/accepted-set';
import {
  catalogSchema,
  decodeLine,
  DEFAULT_LIMITS,
  feedSchema,
  type BlobRef,
  type Correction,
  type FeedSpec,
  type Limits,
} from '@feedwright/contracts';
import { parseFile } from '@feedwright/parser';
import { readReport } from '@feedwright/reading';
import { validateRecords } from '@feedwright/validator';
import { openWorkerPool } from '@feedwright/worker-pool';
import { pino } from 'pino';

const PRODUCT_FIELDS = {
  sku: { type: 'text' },
  title: { type: 'text' },
  price: { type: 'decimal', scale: 2 },
};

/** By default a snapshot feed of sku, title and price. */
export function feedSpec(feed: object = {}, catalog: object = {}): FeedSpec {
  return {
    catalog: catalogSchema.parse({ key: ['sku'], fields: PRODUCT_FIELDS, ...catalog }),
    feed: feedSchema.parse({ catalog: 'products', mode: 'snapshot', ...feed }),
    basis: JSON.stringify([feed, catalog]),
  };
}

export async function valuesOf(set: AcceptedSet, indexes = [...Array(set.counts.accepted).keys()]) {
  const batches = [];
  for await (const { lines } of set.lines(Uint32Array.from(indexes)))
    batches.push(lines.toString().split('\n').slice(0, -1).map(decodeLine));
  return batches.flat();
}

/** A reading pool with a blob folder of its own, for the tests of one file or `describe`. */
export function useReading(limits: Partial<Limits> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'feedwright-reading-'));
  const pool = openWorkerPool({
    blobs: { kind: 'folder', folder },
    limits: { ...DEFAULT_LIMITS, ...limits },
    log: pino({ level: 'silent' }),
  });
  afterAll(async () => {
    await pool.close();
    rmSync(folder, { recursive: true });
  });

  async function upload(content: Uint8Array | string, prefix = `imports/${randomUUID()}/`, like?: BlobRef) {
    return (await pool.blobs()).putText(`${prefix}file`, Readable.from([Buffer.from(content)]), like);
  }

  /** Parses and validates. `set` is undefined for a rejected file. */
  async function read(
    content: Uint8Array | string,
    spec = feedSpec(),
    options: { previous?: BlobRef; like?: BlobRef; corrections?: Correction[]; signal?: AbortSignal } = {},
  ) {
    const blobs = await pool.blobs();
    const prefix = `imports/${randomUUID()}/`;
    const file = await upload(content, prefix, options.like);
    const parsing = await parseFile(pool, {
      ...options,
      spec,
      file,
      sha256: createHash('sha256').update(content).digest('hex'),
      corrections:
        options.corrections && (await blobs.put(`${prefix}fixes`, JSON.stringify(options.corrections))),
      blobPrefix: `${prefix}parser/`,
    });
    const result =
      'rejected' in parsing
        ? parsing
        : await validateRecords(pool, { ...parsing, blobPrefix: `${prefix}validator/` });
    const { report, counts } = 'rejected' in result ? result.rejected : result;
    const accepted = 'accepted' in result ? result.accepted : undefined;
    const set = accepted && (await openAcceptedSet(blobs, accepted));
    const rows = set && (await valuesOf(set));
    const { first: problems, ...summary } = await readReport(blobs, report);
    const places = problems.map(({ code, row }) => [code, row]);
    return {
      ...summary,
      problems,
      places,
      counts,
      rows,
      set,
      accepted,
      file,
      report,
      blobs,
      folder: join(folder, prefix),
    };
  }

  return { pool, upload, read };
}
