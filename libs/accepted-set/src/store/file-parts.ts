import { ofPart, rulesByPart, type PartRules, type Rules } from '@feedwright/reading';
import type { Pack, ParsedFile, Segment } from './manifest';

/** A file as one of its catalogs has it. */
export interface FilePart extends PartRules, Pick<ParsedFile, 'reading' | 'text' | 'segments'> {
  /** The rules of the whole file, and this part's place among its parts. */
  whole: Rules;
  place: number;
  /** The packs of earlier files. Its own records are numbered after theirs. */
  inherited: Pack[];
}

/** The feed's own catalog, and then those under `also`. */
export function partsOfFile(file: ParsedFile): FilePart[] {
  const { text, reading } = file;
  return rulesByPart(file).map((rules, place) => ({
    ...rules,
    whole: file,
    place,
    inherited: file.inherited?.packs[place] ?? [],
    text,
    reading: { ...reading, columns: ofPart(rules.catalog, reading.columns) },
    segments: file.segments.map((segment) => segmentOfPart(segment, place)),
  }));
}

function segmentOfPart(segment: Segment, place: number): Segment {
  const own = segment.parts?.[place - 1];
  if (!own) return segment;
  const { start, end, rows, lines, checkpoints, firstRow, firstLine } = segment;
  return { start, end, rows, lines, checkpoints, firstRow, firstLine, ...own };
}
