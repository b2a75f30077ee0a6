import { hash } from 'node:crypto';
import { announcementsOf } from './announcements';
import type { Fact, Page } from './page';

/** Each is remembered by 8 bytes of its hash, at about 50 bytes of memory. */
const RECORDS_MAX = 5_000_000;

/** Counts the pages' records, and holds them to what the API says about the whole list. */
export class PageTally {
  private pages = 0;
  /** NaN if a page had no evident records. */
  private records = 0;
  private readonly digests = new Set<bigint>();
  private total: Fact | undefined;
  private pageCount: Fact | undefined;

  /** `setting` is `pages.total`. Without it, a total is looked for by its usual names. */
  constructor(private readonly setting: string | undefined) {}

  /** The API has said how much there is, and that much has come. */
  get isComplete(): boolean {
    return this.total
      ? this.records === Number(this.total.value)
      : this.pages === Number(this.pageCount?.value);
  }

  /** How many of the page's records no earlier page had. */
  countNew(page: Page): number {
    return digestsOf(page).filter((digest) => !this.digests.has(digest)).length;
  }

  add(page: Page): void {
    const digests = digestsOf(page);
    const repeated = digests.filter((digest) => this.digests.has(digest)).length;
    if (repeated > 0) {
      throw new Error(
        repeated === digests.length
          ? 'It repeats an earlier page. Check source.pages: the server may not know that parameter.'
          : `It repeats ${repeated} of the earlier pages' records, so the list has shifted and others may be missing. If this goes on, ask in source.url for a fixed order.`,
      );
    }
    for (const digest of digests) this.digests.add(digest);
    if (this.digests.size > RECORDS_MAX) throw new Error(`A list in pages may have ${RECORDS_MAX} records.`);
    this.records += page.records?.length ?? NaN;
    if (++this.pages === 1) this.readTotals(page);
    else this.checkTotal(page);
  }

  /** An item that is deleted from an earlier page moves another out of sight, and only the total shows it. */
  checkTotal(page: Page): void {
    const { total } = this;
    if (!total) return;
    // What was taken for the total was the size of the first page.
    if (!this.setting && this.records > Number(total.value)) this.total = undefined;
    const now = this.total && page.valueAt(total.path);
    // Past the end, some APIs count the rows of that page.
    if (!now || now === total.value || (this.isComplete && now === '0')) return;
    throw new Error(
      `The list changed while it was read: ${total.path} went from ${total.value} to ${Number(now)}.`,
    );
  }

  finish(): void {
    const { total, pageCount, records, pages } = this;
    const advice = 'Check source.pages and its total.';
    if (total && !this.isComplete) {
      throw new Error(`The pages hold ${records} records, but ${total.path} is ${total.value}. ${advice}`);
    }
    if (!total && pageCount && pages < Number(pageCount.value)) {
      throw new Error(
        `The list ended at page ${pages}, but ${pageCount.path} is ${pageCount.value}. ${advice}`,
      );
    }
  }

  private readTotals(page: Page): void {
    const { setting, records } = this;
    if (setting === 'none') return;
    const { total, pageCount } = announcementsOf(page);
    this.pageCount = pageCount;
    if (setting === undefined) {
      // A count that equals this page's may be just that, unless its name says otherwise.
      const least = /total[^./]*$/i.test(total?.path ?? '') ? records : records + 1;
      const isAll = total && Number(total.value) >= least;
      if (isAll && (Number(total.value) > records || Number(pageCount?.value ?? 1) <= 1)) this.total = total;
      return;
    }
    const value = page.valueAt(setting) ?? '';
    if (!/^\d+$/.test(value)) throw new Error(`It has no number at ${setting}. Check source.pages.total.`);
    this.total = { path: setting, value };
  }
}

const digestOf = (content: string | Buffer): bigint => BigInt(`0x${hash('sha1', content).slice(0, 16)}`);

const digestsOf = ({ records, tree }: Page): bigint[] =>
  records?.map((record) => digestOf(JSON.stringify(record))) ?? [digestOf(tree.bytes)];
