import { createHash, randomBytes } from 'node:crypto';
import { mkdtemp, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  DeleteObjectCommand,
  ListMultipartUploadsCommand,
  ListObjectsV2Command,
  PutObjectCommand,
} from '@aws-sdk/client-s3';
import { serveHttp } from '@feedwright/testing/http-server';
import { startS3 } from '@feedwright/testing/s3';
import fc from 'fast-check';
import { BlobUnreadable, CHAIN_FILES_MAX, openBlobStore, readBlobSettings, type BlobStore } from './index';
import { sweepCopies } from './local-copies';

// More than two parts on S3, and big enough for the folder store to remember a check.
const BIG = randomBytes(17_000_001);

let home: string;
let s3: Awaited<ReturnType<typeof startS3>>;
beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'feedwright-blobs-'));
  s3 = await startS3();
});
afterAll(() => Promise.all([s3.stop(), rm(home, { recursive: true })]));

const STORES = {
  'a folder': {
    env: () => ({}),
    overwrite: (key: string, content: Buffer) => writeFile(join(home, 'blobs', key), content),
    leftovers: (folder: string) => readdir(join(home, 'blobs', folder)),
  },
  S3: {
    env: () => ({ ...s3.env, FEEDWRIGHT_S3_PREFIX: '/our files/' }),
    overwrite: (key: string, Body: Buffer) =>
      s3.client.send(new PutObjectCommand({ Bucket: s3.bucket, Key: `our files/${key}`, Body })),
    async leftovers(folder: string) {
      const where = { Bucket: s3.bucket, Prefix: `our files/${folder}/` };
      const { Contents = [] } = await s3.client.send(new ListObjectsV2Command(where));
      const { Uploads = [] } = await s3.client.send(new ListMultipartUploadsCommand(where));
      return [...Contents, ...Uploads];
    },
  },
};

async function* inOneReusedBuffer(content: Buffer) {
  const buffer = Buffer.alloc(70_001);
  for (let at = 0; at < content.length; at += buffer.length)
    yield buffer.subarray(0, content.copy(buffer, 0, at));
}

describe.each(Object.entries(STORES))('blobs in %s', (_name, { env, overwrite, leftovers }) => {
  let blobs: BlobStore;
  beforeAll(async () => void (blobs = await openBlobStore(readBlobSettings(env(), home))));

  test('a text comes back byte for byte, whatever it shares with the ones before', async () => {
    const breaks = ['\n', '\r\n', '\r'];
    const lines = Array.from({ length: 12_000 }, (_, n) => `${n},${'é'.repeat(n % 90)}${breaks[n % 3]}`);
    const at = fc.nat(lines.length);
    const piece = fc.oneof(
      {
        weight: 3,
        arbitrary: fc.tuple(at, at).map((ends) => lines.slice(Math.min(...ends), Math.max(...ends))),
      },
      at.map((from) => lines.slice(from, from + 500).reverse()),
      at.map((from) =>
        lines.slice(from, from + 500).map((line) => line.replace(/\r?\n|\r/, breaks[from % 3])),
      ),
      fc
        .constantFrom('\n', '\r', 'no break', '\0', 'x'.repeat(600_000), 'a\n'.repeat(300_000))
        .map((text) => [text]),
    );
    const day = fc.array(piece, { maxLength: 5 }).map((pieces) => Buffer.from(pieces.flat().join('')));
    let [texts, differences] = [0, 0];
    const property = fc.asyncProperty(fc.array(day, { minLength: 4, maxLength: 4 }), async (days) => {
      let like;
      for (const content of days) {
        like = await blobs.putText(`texts/${texts++}/file`, inOneReusedBuffer(content), like);
        if (like.difference) differences++;
        expect((await blobs.read(like)).equals(content)).toBe(true);
      }
    });
    await fc.assert(property, { seed: 21, numRuns: 6 });
    expect(differences).toBeGreaterThan(5);
  });

  test('a text costs its new lines until its chain is full, and is whole if its base is damaged', async () => {
    const lines = Array.from({ length: 3_000 }, (_, n) => `${n},a line that is long enough\n`);
    const put = (day, like) => {
      lines[day] = `${day},has changed on this day\n`;
      return blobs.putText(`days/${day}/file`, inOneReusedBuffer(Buffer.from(lines.join(''))), like);
    };
    const refs = [];
    for (let day = 0; day <= CHAIN_FILES_MAX; day++) refs.push(await put(day, refs.at(-1)));
    expect(refs.flatMap(({ difference }, day) => (difference ? [] : day))).toEqual([0, CHAIN_FILES_MAX]);
    expect(await blobs.withText(refs[9], ({ path }) => readFile(path, 'utf8'))).toBe(lines[9]);

    await overwrite(refs[0].key, Buffer.from('damaged'));
    await blobs.deleteUnder('days/1');
    await expect(blobs.read(refs[2])).rejects.toBeInstanceOf(BlobUnreadable);
    const after = await put(99, refs[2]);
    expect([after.difference, String(await blobs.read(after))]).toEqual([undefined, lines.join('')]);
  });

  test('after 30 days, neither the next text nor a copy builds on a chain', async () => {
    const first = await blobs.putText('aged/1/file', inOneReusedBuffer(BIG.subarray(0, 99_000)));
    const second = await blobs.putText('aged/2/file', inOneReusedBuffer(BIG.subarray(0, 99_000)), first);
    // Only the chain's time is ISO 8601. S3 would refuse a clock that has moved.
    const { parse } = Date;
    const later = jest
      .spyOn(Date, 'parse')
      .mockImplementation((time) => parse(time) - (time.endsWith('Z') ? 31 * 86_400_000 : 0));
    const refs = await Promise.all([
      blobs.copy(second, 'aged/3/file'),
      blobs.putText('aged/4/file', inOneReusedBuffer(BIG.subarray(0, 99_000)), second),
    ]).finally(() => later.mockRestore());
    expect([second, ...refs].map(({ difference }) => difference)).toEqual([true, undefined, undefined]);
  });

  test('packed data that is sent again is stored once', async () => {
    const first = await blobs.putText('packed/1/file', inOneReusedBuffer(BIG));
    const again = await blobs.putText('packed/2/file', inOneReusedBuffer(BIG), first);
    expect((await blobs.withText(again, ({ path }) => stat(path))).size).toBe(0);
    expect((await blobs.read(await blobs.copy(again, 'packed/3/file'))).equals(BIG)).toBe(true);
  });

  test('a list has the blobs under a folder, and when each was written', async () => {
    const listed = async (folder) => {
      const found = {};
      for await (const { key, modifiedAt } of blobs.list(folder))
        found[key] = Math.abs(Date.now() - +modifiedAt) < 60_000;
      return found;
    };
    for (const key of ['listed/a', 'listed/b/c', 'listed-too/d'])
      await blobs.put(key, key === 'listed/a' ? BIG : 'x');
    expect(await listed('listed')).toEqual({ 'listed/a': true, 'listed/b/c': true });
    expect(await listed('absent')).toEqual({});
  });

  test.each([
    ['text', () => 'é€', Buffer.from('é€')],
    ['nothing', () => new Uint8Array(), Buffer.alloc(0)],
    ['a long stream', () => inOneReusedBuffer(BIG), BIG],
  ])('%s comes back as it was put, also to a worker', async (name, content, expected) => {
    const ref = await blobs.put(`kept/${name}`, content());
    const worker = await openBlobStore(JSON.parse(JSON.stringify(blobs.settings)));
    expect(ref.bytes).toBe(expected.length);
    expect((await worker.read(ref)).equals(expected)).toBe(true);
    expect((await worker.withFile(ref, (path) => readFile(path))).equals(expected)).toBe(true);
  });

  test('a source that fails leaves nothing behind, and its error is the one thrown', async () => {
    const cause = new Error('too large');
    async function* failing() {
      yield BIG;
      throw cause;
    }
    await expect(blobs.put('failed/upload', failing())).rejects.toBe(cause);
    expect(await leftovers('failed')).toEqual([]);
  });

  test.each([100, BIG.length])('one changed bit in %d bytes is found', async (bytes) => {
    const content = Buffer.from(BIG.subarray(0, bytes));
    const ref = await blobs.put(`damaged/${bytes}`, content);
    content[50]! ^= 1;
    await overwrite(ref.key, content);
    const damaged = new BlobUnreadable(ref.key, 'damaged');
    await expect(blobs.read(ref)).rejects.toEqual(damaged);
    await expect(blobs.withFile(ref, async () => 'used')).rejects.toEqual(damaged);
  });

  test('parts are read back into their places, and a blob that has grown or shrunk is damaged', async () => {
    const ref = await blobs.put(
      'parts/table',
      ['one', '', 'three'].map((text) => Buffer.from(text)),
    );
    const parts = [5, 0, 3].map((length) => Buffer.alloc(length));
    (await blobs.atHand(ref))(parts);
    expect(parts.map(String)).toEqual(['oneth', '', 'ree']);
    for (const content of ['onethree!', 'onethre']) {
      const key = `parts/${content.length}`;
      await blobs.put(key, content);
      const reading = blobs.atHand({ ...ref, key }).then((read) => read(parts));
      await expect(reading).rejects.toEqual(new BlobUnreadable(key, 'damaged'));
    }
  });

  test('deleting an import spares its copies and an import whose id starts the same', async () => {
    const ref = await blobs.put('imports/1/a/file', 'one');
    const copy = await blobs.copy(ref, 'imports/2/file');
    const neighbour = await blobs.put('imports/10/file', 'ten');
    await blobs.withFile(ref, stat);
    await blobs.deleteUnder('imports/1');
    await blobs.deleteUnder('imports/1/');

    const missing = new BlobUnreadable(ref.key, 'missing');
    await expect(blobs.read(ref)).rejects.toEqual(missing);
    await expect(blobs.withFile(ref, stat)).rejects.toEqual(missing);
    await expect(blobs.copy(ref, 'imports/3/file')).rejects.toEqual(missing);
    expect([String(await blobs.read(copy)), String(await blobs.read(neighbour))]).toEqual(['one', 'ten']);
  });

  test('workers that borrow a file at once or in turn share one copy', async () => {
    const ref = await blobs.put('shared/file', BIG);
    const borrow = async () => (await (await openBlobStore(blobs.settings)).withFile(ref, stat)).ino;
    const inodes = [...(await Promise.all([borrow(), borrow(), borrow()])), await borrow()];
    expect(new Set(inodes).size).toBe(1);
  });
});

describe("yesterday's local copies of S3's blobs", () => {
  async function copied(name: string, keys: string[]) {
    const blobs = await openBlobStore(readBlobSettings(s3.env, join(home, name)));
    const folder = join(home, name, 'blob-copies');
    const refs = await Promise.all(keys.map((key) => blobs.put(`${name}/${key}`, 'content')));
    for (const ref of refs) await blobs.withFile(ref, stat);
    const paths = (await readdir(folder)).map((file) => join(folder, file));
    const age = () => Promise.all(paths.map((path) => utimes(path, 1, 1)));
    return { blobs, folder, refs, paths, age };
  }

  test('are used again, unless they have decayed or S3 has lost the blob', async () => {
    const { blobs, refs, paths, age } = await copied('again', ['file']);
    const { birthtimeMs } = await stat(paths[0]);
    await age();
    expect(await blobs.withFile(refs[0], stat)).toMatchObject({ birthtimeMs });
    await writeFile(paths[0], 'decayed');
    await age();
    expect(String(await blobs.withFile(refs[0], (path) => readFile(path)))).toBe('content');
    await s3.client.send(new DeleteObjectCommand({ Bucket: s3.bucket, Key: refs[0].key }));
    await age();
    await expect(blobs.withFile(refs[0], stat)).rejects.toEqual(new BlobUnreadable(refs[0].key, 'missing'));
  });

  test('are swept when they take too much room, and all go after two days', async () => {
    const { folder } = await copied('swept', ['a', 'b', 'c']);
    async function leftAfter(hours: number, bytesMax?: number) {
      const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + hours * 3_600_000);
      await sweepCopies(folder, undefined, bytesMax).finally(() => clock.mockRestore());
      return (await readdir(folder)).length;
    }
    expect([
      await leftAfter(0, 1),
      await leftAfter(25),
      await leftAfter(25, 15),
      await leftAfter(49),
    ]).toEqual([3, 3, 2, 0]);
  });
});

test.each([
  [{ FEEDWRIGHT_S3_ENDPOINT: 'http://127.0.0.1' }, 'FEEDWRIGHT_S3_BUCKET: needed'],
  [{ FEEDWRIGHT_S3_BUCKET: 's3://files' }, "a bucket's name alone"],
  [{ FEEDWRIGHT_S3_BUCKET: 'files', FEEDWRIGHT_S3_ENDPOINT: 'storage:8333' }, 'FEEDWRIGHT_S3_ENDPOINT'],
  [{ FEEDWRIGHT_S3_BUCKET: 'files', FEEDWRIGHT_S3_ACCESS_KEY_ID: 'id' }, 'FEEDWRIGHT_S3_SECRET_ACCESS_KEY'],
])('the settings %j are refused', (env, message) => {
  expect(() => readBlobSettings(env, home)).toThrow(message);
});

test('a delete carries the Content-MD5 that some S3 servers require, and no checksum that they refuse', async () => {
  const listing = '<ListBucketResult><Contents><Key>old/file</Key></Contents></ListBucketResult>';
  const server = await serveHttp(({ body }) => ({ status: 200, body: body ? '<DeleteResult/>' : listing }));
  const env = { ...s3.env, FEEDWRIGHT_S3_ENDPOINT: server.url };
  const blobs = await openBlobStore(readBlobSettings(env, home));
  await blobs.deleteUnder('old').finally(server.close);
  const { headers, body } = server.requests[1];
  expect(headers['content-md5']).toBe(createHash('md5').update(body).digest('base64'));
  expect(Object.keys(headers).join()).not.toContain('checksum');
});
