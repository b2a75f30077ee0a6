import {
  foldHeader,
  parsePath,
  pathMistake,
  splitEachHeader,
  type FileRefused,
  type Separator,
} from '@feedwright/contracts';
import { refused } from '../refusals';
import type { OpenOptions, Workbook } from '../sheet';
import { Spool } from '../spool';
import { parseAll, readDocumentText } from '../text';
import type { TextParser } from '../text';
import { Columns } from './columns';
import { EachSelector } from './each-selector';
import { ListSelector } from './list-selector';
import { Shape } from './listing';
import { Nesting } from './nesting';
import { Outline } from './outline';
import { RecordGatherer } from './record-gatherer';
import { asSetting, exactPathTest, isKeyed, likelyRecordPaths, recordPathTest } from './record-path';
import type { Candidate, RecordTest } from './record-path';
import { RecordSheet } from './record-sheet';
import { Selector } from './select';
import type { TreeListener } from './tree';

const SAMPLE_CHARACTERS = 2 ** 19;
const PATHS_SHOWN_MAX = 5;

interface Document {
  separator: Separator;
  /** The paths that the feed reads. */
  selectors: Selector[];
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
  const separator = isXml ? '/' : '.';
  const document: Document = {
    separator,
    selectors: selectorsOf(options, separator),
    texts: () => readDocumentText(path, isXml ? 'xml' : 'json', options.settings.encoding),
    parser: (listener) => createParser(listener, options.limits),
  };
  const { records } = options.settings;
  const workbook = await (records === undefined
    ? readEvidentRecords(document, options)
    : readNamedRecords(document, records, options));
  // A path that can match nothing must not pass for an optional column that this file lacks.
  const found = new Set(workbook.sheets[0]?.headers?.map(foldHeader));
  for (const { header } of document.selectors) {
    const mistake = found.has(foldHeader(header))
      ? undefined
      : pathMistake(splitEachHeader(header)?.inner ?? splitEachHeader(header)?.path ?? header, true);
    if (mistake === undefined) continue;
    await workbook.close();
    throw refused('column.missing', mistake, { column: header, hint: "Correct the feed's definition." });
  }
  return workbook;
}

function selectorsOf({ wantedHeaders: headers = [], lists }: OpenOptions, separator: Separator): Selector[] {
  const folded = headers.map(foldHeader);
  const quotedKeys = headers.flatMap((header) =>
    (parsePath(header, separator)?.steps ?? []).flatMap(({ name, source }) =>
      /^["']/.test(source) ? name : [],
    ),
  );
  function selectorAt(header: string, path: string, quoted: string[]): Selector {
    const list = lists?.get(foldHeader(header));
    if (!list) return new Selector(header, separator, quoted, path);
    if (!list.alsoSingle) return new ListSelector(list.split, header, separator, quoted, path);
    throw refused('column.ambiguous', `The feed reads ${path} both as a list and as one value.`, {
      column: path,
      hint: 'Say which one the single value is, as in picture[1].',
    });
  }
  const selectors = headers
    .filter((header, index) => folded.indexOf(foldHeader(header)) === index)
    .map((header) => {
      const each = splitEachHeader(header);
      if (!each) return selectorAt(header, header, quotedKeys);
      const inner = each.inner === undefined ? undefined : selectorAt(header, each.inner, []);
      return new EachSelector(header, separator, each.path, inner);
    });
  for (const selector of selectors) selector.meet(selectors);
  return selectors;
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
    readRecords(document, asSetting(path ?? ''), exactPathTest(path ?? ''), options);

  const [likely, ...rivals] = likelyRecordPaths(await sampleOutline(document), document.selectors);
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

/** `learned` is what an earlier reading of this document found out about its repeated elements. */
async function readRecords(
  document: Document,
  name: string,
  isRecord: RecordTest,
  options: OpenOptions,
  learned?: Shape,
): Promise<Reading> {
  const { separator, selectors } = document;
  const outline = new Outline(separator);
  const shape = learned ?? new Shape();
  const outer = selectors.filter(({ up }) => up !== 0);
  const inner = selectors.filter(({ up }) => up === 0);
  const headers = outer.map(() => '');
  const columns = new Columns(headers, inner, { separator, shape, areKeyed: isKeyed(name) }, options);
  const sheets: RecordSheet[] = [];
  const { close } = await Spool.fill(options, async (spool) => {
    const nesting = new Nesting(separator, options);
    const sheet = new RecordSheet(name, headers, outer, columns, nesting, spool.addSheet(name), options);
    sheets.push(sheet);
    const gatherer = new RecordGatherer(isRecord, sheet, separator, options.limits);
    await parseAll(document.texts(), document.parser(both(outline, gatherer)));
    sheet.flush();
  });
  // A definition is drafted from the paths that are listed, so each must be right for every record.
  if (!options.wantedHeaders && !learned && (shape.dropFalseLabels() || columns.listing.isOutdated)) {
    await close();
    return readRecords(document, name, isRecord, options, shape);
  }
  const recordCount = sheets[0]?.recordCount ?? 0;
  return { workbook: { sheets, close }, recordCount, candidates: likelyRecordPaths(outline, selectors) };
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
