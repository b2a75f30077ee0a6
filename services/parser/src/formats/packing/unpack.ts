import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TextFile, type LocalText } from '@feedwright/blobs';
import { PAGES_MARK, pastLimit } from '@feedwright/contracts';
import { decompress } from '@feedwright/runtime';
import { asDamage, refused } from '../refusals';
import type { Format, OpenOptions, Unpacked } from '../sheet';
import type { Archive } from './archive';
import { HEAD_BYTES, readHead, sniff, unknownFormat } from './sniff';

/** A web server may gzip a download that is already packed. */
const LAYERS_MAX = 2;
const CHUNK_BYTES = 2 ** 18;

const PAGED_FORMATS = ['json', 'xml'] as const;

const DESKTOP_LITTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;

const pagedFormat = (head: Buffer): Format | undefined =>
  PAGED_FORMATS.find((format) => head.indexOf(`${PAGES_MARK} ${format}\n`) === 0);

/** Delimited text that is not packed. */
export function isPlainText(upload: LocalText, { settings }: OpenOptions): boolean {
  using file = new TextFile(upload);
  const head = file.read(0, HEAD_BYTES);
  return !pagedFormat(head) && sniff(head, settings.encoding) === 'csv';
}

/** Takes off gz or a one-file zip, and names the format by content. */
export async function unpack(path: string, options: OpenOptions): Promise<Unpacked> {
  let file: Omit<Unpacked, 'format'> = { path };
  for (let layers = 0; layers <= LAYERS_MAX; layers++) {
    const head = await readHead(file.path);
    const paged = pagedFormat(head);
    if (paged) return { ...file, format: paged, isPaged: true };
    const kind = sniff(head, options.settings.encoding);
    if (kind !== 'gz' && kind !== 'zip') return { ...file, format: kind };
    const inner = kind === 'gz' ? await gunzip(file.path, options) : await unzip(file.path, options);
    if ('format' in inner) return { ...file, format: inner.format };
    file = { path: inner.path, packing: file.packing ?? kind };
  }
  throw refused('file.archive', `The file is packed more than ${LAYERS_MAX} times over.`, {
    hint: 'Unpack it and import the file inside.',
  });
}

async function scratchPath({ scratchFolder }: OpenOptions): Promise<string> {
  return join(await mkdtemp(join(scratchFolder, 'unpacked-')), 'content');
}

async function gunzip(path: string, options: OpenOptions): Promise<{ path: string }> {
  const { createGunzip } = await import('node:zlib');
  const target = await scratchPath(options);
  async function* bounded(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > options.limits.unpackedBytes) throw pastLimit('unpackedBytes', options.limits);
      yield chunk;
    }
  }
  try {
    const inflate = createGunzip({ chunkSize: CHUNK_BYTES });
    await pipeline(decompress(createReadStream(path), inflate), bounded, createWriteStream(target));
  } catch (error) {
    throw asDamage('gz archive', error);
  }
  return { path: target };
}

/** A zip is either a workbook itself or the packing of one file. */
async function unzip(path: string, options: OpenOptions): Promise<{ path: string } | { format: Format }> {
  const archive = await (await import('./archive')).Archive.open(path, options.limits);
  try {
    const format = workbookFormat(archive);
    if (format) return { format };
    const [name, ...others] = archive.names.filter((entry) => !DESKTOP_LITTER.test(entry));
    if (name === undefined || others.length > 0) {
      const count = name === undefined ? 'no' : others.length + 1;
      throw refused('file.archive', `The zip archive holds ${count} files, and must hold one.`, {
        hint: 'Unpack it and import the file that has the catalog.',
      });
    }
    const target = await scratchPath(options);
    await pipeline(archive.read(name), createWriteStream(target));
    return { path: target };
  } finally {
    archive.close();
  }
}

function workbookFormat(archive: Archive): Format | undefined {
  if (archive.has('content.xml') && archive.has('META-INF/manifest.xml')) return 'ods';
  if (!archive.has('_rels/.rels')) return undefined;
  if (archive.has('xl/workbook.bin')) return 'xlsb';
  if (archive.names.some((name) => /^(word|ppt)\//.test(name))) {
    throw unknownFormat('a Word or PowerPoint document');
  }
  return 'xlsx';
}
