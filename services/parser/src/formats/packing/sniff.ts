import { open } from 'node:fs/promises';
import { refused, SEND_AGAIN } from '../refusals';
import type { Format } from '../sheet';

export const HEAD_BYTES = 16_384;

/** Random bytes are about 11% control characters, and a text file has at most a stray one. */
const CONTROL_SHARE_MAX = 0.05;

/* eslint-disable no-control-regex -- signatures are bytes */
const SIGNATURES: [RegExp, 'gz' | 'zip' | 'xls'][] = [
  [/^\x1f\x8b/, 'gz'],
  [/^PK(\x03\x04|\x05\x06|\x07\x08)/, 'zip'],
  [/^\xd0\xcf\x11\xe0/, 'xls'],
  // Before Excel 5 a workbook had no container, and some accounting programs still write it so.
  [/^\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00/, 'xls'],
];

const UNREADABLE: [RegExp, string][] = [
  [/^%PDF-/, 'a PDF document'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a)/, 'an image'],
  [
    /^(7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|[^]{257}ustar[\x00 ])/,
    'an archive but not gz or zip',
  ],
];

const CONTROL = /[\x00-\x08\x0e-\x19]/g;
/* eslint-enable no-control-regex */

// Each needs more than the first character, because `[Code]`, `{sku}` and `<b>Name</b>` are headers in CSV.
const JSON_ARRAY = /^\[\s*(\]\s*$|(\[\s*)*(\{\s*("(\\.|[^"\\])*"\s*:|\})|$)|\[\s*")/;
const JSON_OBJECT = /^\{\s*("(\\.|[^"\\])*"\s*:|\}\s*$|$)/;
const JSON_LINES = /^\{.*\}[ \t]*[\r\n]\s*\{/;
const COMMENTS = /^(((\/\/|#).*|\/\*[^]*?\*\/)\s*)+/;
const MARKUP =
  /^<(\?xml|!doctype\s|!--|(?!(a|b|i|u|em|font|span|strong)[\s>])[^\s<>,;][^<>]*>( *|\s*[\r\n]\s*)(<|$))/i;
/** A root such as `<a>` encloses all the rest, while a tag of that name in a header ends in its cell. */
const ENCLOSING_TAG = /^<(\w+)(\s[^<>]*)?>( *|\s*[\r\n]\s*)<(?![^]*?<\/\1>\s*[^\s<])/;
const HTML_HEADING = /^<(html|body|title|h\d|style|script|center|div|p)\b[^<>]*>[^<]*<\/\1>\s*(<|$)/i;
const OBJECT_IN_A_CELL = /^\{("(\\.|[^"\\])*"|[^{}"])*\}[,;|\t]/;

const ROOT_NAME = /<([^\s<>/!?]+)/;
const HTML_TAG = /<(!doctype html|html|tr|form|script)[\s>]/i;
const HTML_ROOT = /^(head|body|meta|link|title|style|script|form|table|div|center|p|br|h\d)$/i;

export async function readHead(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** Names what a file is from its first bytes, and refuses what no reader takes. */
export function sniff(head: Buffer, encoding: string | undefined): Format | 'gz' | 'zip' {
  const bytes = head.toString('latin1');
  const signed = SIGNATURES.find(([signature]) => signature.test(bytes));
  if (signed) return signed[1];
  const unreadable = UNREADABLE.find(([signature]) => signature.test(bytes));
  if (unreadable) throw unknownFormat(unreadable[1]);

  const text = punctuationOf(head, encoding).trimStart();
  if (text === '' && head.length < HEAD_BYTES) {
    throw refused('file.empty', 'The file is empty.', { hint: SEND_AGAIN });
  }
  if ((text.match(CONTROL)?.length ?? 0) > 1 + text.length * CONTROL_SHARE_MAX) {
    throw unknownFormat('binary data', ' If it is UTF-16 text, set file.encoding to utf-16le or utf-16be.');
  }
  const json = jsonFormat(text);
  if (json) return json;
  if (jsonFormat(text.replace(COMMENTS, ''))) {
    throw refused(
      'file.unknown_format',
      'The file is JSON that starts with a comment, which JSON does not allow.',
      {
        hint: 'Remove the comment, or ask the supplier to leave it out.',
      },
    );
  }
  return [MARKUP, ENCLOSING_TAG, HTML_HEADING].some((start) => start.test(text)) ? markupFormat(text) : 'csv';
}

function jsonFormat(text: string): 'json' | 'jsonl' | undefined {
  if (OBJECT_IN_A_CELL.test(text)) return undefined;
  if (JSON_OBJECT.test(text)) return JSON_LINES.test(text) ? 'jsonl' : 'json';
  return JSON_ARRAY.test(text) ? 'json' : undefined;
}

export function unknownFormat(what: string, advice = ''): Error {
  return refused('file.unknown_format', `The file is ${what}, which cannot be read as a table.`, {
    hint: `Ask for CSV, xlsx, xls, xlsb, ods, XML or JSON, plain or in gz or zip.${advice}`,
  });
}

/** The head with its ASCII characters readable, which is all that tells the text formats apart. */
function punctuationOf(head: Buffer, encoding = ''): string {
  const mark = head.toString('hex', 0, 3);
  if (mark === 'efbbbf') return head.toString('latin1', 3);
  if (!/^(fffe|feff)/.test(mark) && !/^utf-16/i.test(encoding)) return head.toString('latin1');
  const units = Buffer.from(head.subarray(0, head.length - (head.length % 2)));
  const bigEndian = mark.startsWith('feff') || (!mark.startsWith('fffe') && /be$/i.test(encoding));
  return (bigEndian ? units.swap16() : units).toString('utf16le');
}

function markupFormat(text: string): Format {
  const root = ROOT_NAME.exec(text.replace(/<!--[^]*?-->/g, ''))?.[1] ?? '';
  if (/(^|:)Workbook$/.test(root) && text.includes('urn:schemas-microsoft-com:office:spreadsheet')) {
    return 'excel-xml';
  }
  if (/^html$/i.test(root) || /^<!doctype html/i.test(text)) return 'html';
  // An XML feed may call its root `table`.
  return HTML_ROOT.test(root) && (root !== 'table' || HTML_TAG.test(text)) ? 'html' : 'xml';
}
