import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import type { Limits } from '@feedwright/contracts';
import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';
import { checkDepth, checkUnfinished } from '../bounds';
import type { Archive } from '../packing/archive';
import { asDamage, damaged } from '../refusals';

/** The text and the rows of one piece should die young. */
const PIECE_BYTES = 2 ** 16;

/** Parsed only when called, which is most of the cost of an element. Values are still escaped. */
export type Attributes = () => Record<string, string | undefined>;

/** Elements come without their prefix, which each producer chooses freely. */
export interface PartListener {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** An attribute's text, under whatever prefix. */
export function attribute(attributes: Attributes, name: string): string | undefined {
  const all = attributes();
  if (all[name] !== undefined) return decodeXML(all[name]);
  for (const key in all) {
    if (key.endsWith(name) && localName(key) === name) return decodeXML(all[key] ?? '');
  }
  return undefined;
}

export function localName(name: string): string {
  // Most of a sheet's elements have names too short for a prefix.
  const colon = name.length < 3 ? -1 : name.indexOf(':');
  return colon < 0 ? name : name.slice(colon + 1);
}

/** Parses one XML file of a zipped workbook, and pauses after each piece so that the caller sets the pace. */
export async function* stepThroughPart(
  archive: Archive,
  name: string,
  listener: PartListener,
  limits: Limits,
): AsyncGenerator<void> {
  let depth = 0;
  let unfinished = 0;
  const fail = (error: Error): never => {
    throw damaged('workbook', `${error.message} in ${name}`);
  };
  const parser = new Parser()
    .on('openTag', (tag, attributes) => {
      unfinished = 0;
      checkDepth(++depth, limits);
      listener.open(localName(tag), attributes);
    })
    .on('closeTag', (tag) => {
      depth--;
      listener.close?.(localName(tag));
    })
    .on('text', (text) => listener.text?.(unescapeText(text)))
    .on('cdata', (text) => listener.text?.(text))
    .on('error', fail)
    .on('warn', fail);

  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let held = '';
  for await (const bytes of inPieces(archive.read(name))) {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: true });
    } catch (error) {
      throw asDamage('workbook', error);
    }
    checkUnfinished((unfinished += text.length), limits);
    // saxen takes a `>` in an attribute for the end of the tag when the closing quote has not arrived yet.
    const lastTag = text.lastIndexOf('<');
    if (lastTag >= 0) parser.write([held, text.slice(0, lastTag)].join(''));
    held = lastTag >= 0 ? text.slice(lastTag) : held + text;
    yield;
  }
  parser.write(held).end();
  yield;
}

async function* inPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES)
      yield chunk.subarray(start, start + PIECE_BYTES);
  }
}

export async function readPart(...part: Parameters<typeof stepThroughPart>): Promise<void> {
  const steps = stepThroughPart(...part);
  while (!(await steps.next()).done);
}

/** saxen's own decoder breaks references past U+FFFF, and it leaves XML's line endings as they are. */
function unescapeText(text: string): string {
  const lines = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  return lines.includes('&') ? decodeXML(lines) : lines;
}
