import type { FileRefused } from '@feedwright/contracts';
import { refused } from '../refusals';
import type { OpenOptions, Workbook } from '../sheet';
import { Spool } from '../spool';
import { parseAll, readDocumentText } from '../text';
import type { TextParser } from '../text';
import { Columns } from './columns';
import { Outline } from './outline';
import { RecordGatherer } from './record-gatherer';
import { asSetting, likelyRecordPaths, recordPathTest } from './record-path';
import type { Candidate } from './record-path';
import type { Separator, TreeListener } from './tree';

const SAMPLE_CHARACTERS = 2 ** 19;
const PATHS_SHOWN_MAX = 5;

interface Document {
  separator: Separator;
  texts(): AsyncIterable<string>;
  parser(listener: TreeListener): TextParser;
}

/** Reads XML or JSON as one sheet, whose rows are the records and whose headers are the paths inside them. */
export async function openDocument(
  path: string,
  format: 'xml' | 'json' | 'jsonl',
  options: OpenOptions,
): Promise<Workbook> {
  const isXml = format === 'xml';
  const createParser = isXml
    ? (await import('./xml-parser')).xmlParser
    : (await import('./json-parser')).jsonParser;
  const document: Document = {
    separator: isXml ? '/' : '.',
    texts: () => readDocumentText(path, isXml ? 'xml' : 'json', options.settings.encoding),
    parser: (listener) => createParser(listener, options.limits),
  };
  const { records } = options.settings;
  return records === undefined
    ? readEvidentRecords(document, options)
    : readNamedRecords(document, records, options);
}

async function readNamedRecords(
  document: Document,
  setting: string,
  options: OpenOptions,
): Promise<Workbook> {
  const isRecord = recordPathTest(setting, document.separator);
  const { workbook, recordCount, candidates } = await readRecords(document, setting, isRecord, options);
  if (recordCount > 0) return workbook;
  await workbook.close();
  throw noRecordPath(`The document has no records at ${setting}.`, candidates);
}

/** The start of the document suggests the path and the whole must confirm it, so it is nearly always parsed once. */
async function readEvidentRecords(document: Document, options: OpenOptions): Promise<Workbook> {
  const readAt = (path: string | undefined): Promise<Reading> =>
    readRecords(document, asSetting(path ?? ''), (candidate) => candidate === path, options);

  const [likely, ...rivals] = likelyRecordPaths(await sampleOutline(document), options.wantsHeader);
  // An element that has not repeated so far may turn out to enclose the whole catalog.
  const suggested = likely?.repeats && rivals.length === 0 ? likely.path : undefined;
  const { workbook, candidates } = await readAt(suggested);
  const evident = candidates.length === 1 ? candidates[0]?.path : undefined;
  if (evident !== undefined && evident === suggested) return workbook;
  await workbook.close();
  if (evident === undefined) throw noRecordPath('The records could be in several places.', candidates);
  return (await readAt(evident)).workbook;
}

async function sampleOutline(document: Document): Promise<Outline> {
  const outline = new Outline(document.separator);
  const parser = document.parser(outline);
  let characters = 0;
  for await (const text of document.texts()) {
    parser.write(text);
    if ((characters += text.length) >= SAMPLE_CHARACTERS) break;
  }
  return outline;
}

interface Reading {
  workbook: Workbook;
  recordCount: number;
  /** Judged by the whole document. */
  candidates: Candidate[];
}

async function readRecords(
  document: Document,
  name: string,
  isRecord: (path: string) => boolean,
  options: OpenOptions,
): Promise<Reading> {
  const outline = new Outline(document.separator);
  const columns = new Columns(document.separator, options);
  let recordCount = 0;
  const workbook = await Spool.fill(options, (spool) => {
    const sheet = spool.addSheet(name);
    sheet.headers = columns.headers;
    const gatherer = new RecordGatherer(
      isRecord,
      (record) => sheet.add(++recordCount, columns.rowOf(record)),
      document.separator,
      options.limits,
    );
    return parseAll(document.texts(), document.parser(both(outline, gatherer)));
  });
  return { workbook, recordCount, candidates: likelyRecordPaths(outline, options.wantsHeader) };
}

function both(outline: Outline, gatherer: RecordGatherer): TreeListener {
  return {
    open(name, attributes, inArray) {
      outline.open(name, attributes, inArray);
      gatherer.open(name, attributes, inArray);
    },
    value(cell) {
      outline.value(cell);
      gatherer.value(cell);
    },
    close() {
      outline.close();
      gatherer.close();
    },
  };
}

function noRecordPath(message: string, candidates: Candidate[]): FileRefused {
  const paths = candidates.slice(0, PATHS_SHOWN_MAX).map(({ path }) => asSetting(path));
  return refused('file.record_path', message, {
    hint: `Set file.records to the path of one record, such as ${paths.join(' or ')}.`,
  });
}
