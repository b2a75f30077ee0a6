import type { AcceptedSet } from '@feedwright/accepted-set';
import type { Change, NewItems } from '@feedwright/catalog';
import { CONTEXT_NAMES, decodeLine, identityOf, rowInWords, type Value } from '@feedwright/contracts';
import { isTotalLabel, mayBeNoItem, nonItemFinder, type NonItem } from '@feedwright/reading';
import { findLines } from '@feedwright/runtime';
import { counted } from '@feedwright/words';
import { Findings, type RaisedHold } from './findings';

/** The file's first records show what an item looks like. */
const USUAL_RECORDS = 200;
/** Where names are the keys, every row is a suspect. Past this many, only those that speak of a total are. */
const SUSPECTS_MAX = 5_000;

const LOOKS: Record<NonItem, string> = { total: 'a total', heading: 'a heading', label: 'a second header' };

/** Notices new items that are more likely totals, headings or a second header. */
export class NotItems {
  /** By row, because a plan's changes may be gone through twice. */
  private readonly suspects = new Map<number | null, Value[]>();

  constructor(private readonly set: AcceptedSet) {}

  watch({ kind, key, row, fields }: Change): void {
    if (kind !== 'added' || !this.isSuspect(key[0] ?? '')) return;
    const values = this.set.fields.map(
      (name, place) => key[place] ?? fields.find(({ field }) => field === name)?.new ?? null,
    );
    this.suspects.set(row, values);
  }

  /** A first load's records come as lines, and only a suspect's line is decoded. */
  watchNewItems({ identities, lines, rowNumbers }: NewItems): void {
    let starts: Int32Array | undefined;
    for (let at = 0; at < identities.length; at++) {
      if (!this.isSuspect(identities[at] ?? '')) continue;
      starts ??= findLines(lines, true).starts;
      const line = lines.toString('utf8', starts[at], (starts[at + 1] ?? 0) - 1);
      this.suspects.set(rowNumbers[at] ?? null, decodeLine(line));
    }
  }

  async raised(): Promise<RaisedHold[]> {
    if (this.suspects.size === 0) return [];
    const {
      spec: { catalog, feed },
      fields,
    } = this.set;
    // A fixed value or a sheet's name is in every row, and so says nothing about any.
    const read = fields.filter((name, place) => {
      const { value, from: [source = ''] = [] } = feed.columns?.[name] ?? {};
      return value === undefined && (place === 0 || !CONTEXT_NAMES.includes(source));
    });
    const places = read.map((name) => fields.indexOf(name));
    const textsOf = (values: Value[]): string[] => places.map((place) => values[place] ?? '');
    const amounts = read.flatMap((name, column) =>
      catalog.fields[name]?.type === 'decimal' ? [column] : [],
    );
    const lookOf = nonItemFinder((await this.firstRecords()).map(textsOf), 0, amounts);

    const findings = new Findings();
    for (const [row, values] of this.suspects) {
      const texts = textsOf(values);
      const look = lookOf(texts);
      if (!look) continue;
      findings.about(identityOf(catalog)(values));
      findings.add(() => `${rowInWords(row, this.set.sheets)}: "${texts[0]}" looks like ${LOOKS[look]}`);
    }
    return findings.hold(
      'not-items',
      `${counted(findings.count, 'new item')} may be a total, a heading or a second header.`,
    );
  }

  private isSuspect(key: string): boolean {
    return (
      mayBeNoItem(key) &&
      (this.suspects.size < SUSPECTS_MAX || (this.suspects.size < 2 * SUSPECTS_MAX && isTotalLabel(key)))
    );
  }

  private async firstRecords(): Promise<Value[][]> {
    const length = Math.min(USUAL_RECORDS, this.set.counts.accepted);
    const records: Value[][] = [];
    for await (const { lines } of this.set.lines(Uint32Array.from({ length }, (_, index) => index)))
      records.push(...lines.toString().split('\n').slice(0, -1).map(decodeLine));
    return records;
  }
}
