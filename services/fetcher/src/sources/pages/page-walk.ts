import type { FileSettings, Paging } from '@feedwright/contracts';
import { isSameSite, type HttpResponse } from '@feedwright/egress';
import { messageOf } from '@feedwright/runtime';
import { download, readAtMost } from '../http/body';
import { isWhole, statusError, type Client } from '../http/client';
import { ComeBackLater, type Visit } from '../source';
import { announcementsOf, remarkOf, reportsError } from './announcements';
import { firstUrlOf, isCounted, nextLinkOf, nextUrlOf, withParameter } from './next-page';
import { Page } from './page';
import { PageTally } from './page-tally';
import { PAGE_BYTES_MAX, parsePage, type PageTree } from './page-tree';

const PAGES_MAX_DEFAULT = 10_000;
/** A filter may empty some pages, but an API that always names a next one would never end. */
const EMPTY_PAGES_IN_A_ROW_MAX = 100;
/** How APIs refuse a page past the last. */
const PAST_THE_END_STATUSES = [400, 404, 416, 422];

/** Reads an API's pages in turn. It ends without an error only if they are the whole list. */
export class PageWalk {
  readonly firstUrl: URL;
  private readonly tally: PageTally;
  private readonly isCounted: boolean;
  /** The first page with records, which the later ones must resemble. */
  private model: Page | undefined;
  private last: Page | undefined;
  private emptyInARow = 0;

  constructor(
    private readonly paging: Paging,
    private readonly file: FileSettings,
    private readonly client: Client,
    private readonly visit: Visit,
  ) {
    this.firstUrl = firstUrlOf(paging, client.url);
    this.tally = new PageTally(paging.total);
    this.isCounted = isCounted(paging);
  }

  /** The pages that have records; of an empty list, its last page. */
  async *from(firstResponse: HttpResponse): AsyncGenerator<PageTree> {
    const { max = PAGES_MAX_DEFAULT } = this.paging;
    let url: URL | undefined = this.firstUrl;
    for (let number = 1; url; number++) {
      let page: Page | undefined;
      try {
        page = await this.take(number === 1 ? firstResponse : await this.client.get(url));
        url = page && this.urlAfter(page, url, firstResponse.url);
      } catch (error) {
        const message = `Page ${number}: ${messageOf(error)}`;
        throw error instanceof ComeBackLater ? new ComeBackLater(message, error.waitMs) : new Error(message);
      }
      if (page && number > max) throw new Error(`There are more than ${max} pages. Raise source.pages.max.`);
      if (page && this.model) yield page.tree;
    }
    this.tally.finish();
    await this.checkPageZero();
    if (!this.model && this.last) yield this.last.tree;
  }

  /** Undefined if the answer shows that the page before was the last. */
  private async take(response: HttpResponse): Promise<Page | undefined> {
    const { tally, last } = this;
    if (!isWhole(response)) {
      await response.body.cancel();
      if (this.isPastTheEnd(response.status)) return undefined;
      const doubt = this.isCounted && PAST_THE_END_STATUSES.includes(response.status);
      const advice = doubt ? ' If the list ends like this, set source.pages.total.' : '';
      throw new Error(statusError(response).message + advice);
    }
    const page = await this.read(response);
    const count = page.records?.length;
    if (!count && reportsError(page)) throw new Error('It reports an error instead of records.');
    // Asked for more than it has, an API may leave the list out, or send its last page again.
    if (last && tally.isComplete && (count === undefined || tally.countNew(page) === 0)) {
      tally.checkTotal(page);
      return undefined;
    }
    this.checkShape(page);
    if (count === 0) this.checkEmpty(page);
    if (last && count === 0 && this.isCounted) {
      tally.checkTotal(page);
      return undefined;
    }
    tally.add(page);
    this.emptyInARow = count === 0 ? this.emptyInARow + 1 : 0;
    if (count !== 0) this.model ??= page;
    return (this.last = page);
  }

  private async read(response: HttpResponse): Promise<Page> {
    const { file, model } = this;
    const bytes = await readAtMost(download(response, 'The download'), PAGE_BYTES_MAX, this.visit.onProgress);
    if (!bytes) throw new Error(`It is larger than ${PAGE_BYTES_MAX} bytes. Ask for smaller pages.`);
    return new Page(parsePage(bytes, file, model?.tree.format), response, file.records, model?.recordPath);
  }

  /** A refusal could as well be a failure, so something else must show that the list has ended. */
  private isPastTheEnd(status: number): boolean {
    return (
      this.isCounted && (status === 204 || (PAST_THE_END_STATUSES.includes(status) && this.isEndExpected()))
    );
  }

  private isEndExpected(): boolean {
    const { last, model, tally } = this;
    if (!last?.records || !model?.records) return tally.isComplete;
    const { hasMore, next } = announcementsOf(last);
    return tally.isComplete || (last.records.length < model.records.length && !hasMore && !next);
  }

  /** An empty page usually ends the list, so it must not be a failure in disguise. */
  private checkEmpty(page: Page): void {
    const remark = this.model && !this.isEndExpected() && remarkOf(page, this.model);
    const doubt = remark || (this.isCounted && announcementsOf(page).hasMore);
    if (!doubt) return;
    throw new Error(
      `It has no records, and by ${doubt.path} that may not be the end. If the list ends like this, set source.pages.total.`,
    );
  }

  private checkShape({ records, tree }: Page): void {
    const { model, paging } = this;
    if (!records && model?.records) throw new Error(`It has no list at ${model.recordPath || 'its top'}.`);
    if (!records && (this.isCounted || (paging.total ?? 'none') !== 'none')) {
      throw new Error('Its records cannot be counted. Set file.records to their path.');
    }
    const isBlankEnd = this.isCounted && tree.bytes.length === 0;
    if (model && tree.header?.text !== model.tree.header?.text && !isBlankEnd) {
      throw new Error("It does not start with the first page's header.");
    }
  }

  private urlAfter(page: Page, url: URL, firstAnswered: URL): URL | undefined {
    const isEmpty = page.records?.length === 0;
    const { next: leadsOn, hasMore, isLast } = announcementsOf(page);
    // A cursor is often given on the last page too.
    if ((isLast && this.paging.next === undefined) || (isEmpty && this.isCounted)) return undefined;
    const next = nextUrlOf(this.paging, url, page);
    if (!next) {
      // A bare cursor may be this page's own.
      const link = leadsOn && !/(^|[./@])cursor$/i.test(leadsOn.path) ? leadsOn.path : undefined;
      const claim = hasMore?.path ?? (!isEmpty && (link ?? (nextLinkOf(page.response) && 'its Link header')));
      if (claim) throw new Error(`By ${claim} there is more, but source.pages leads no further.`);
      return undefined;
    }
    if (isEmpty && next.href === url.href && !hasMore) return undefined;
    if (this.emptyInARow >= EMPTY_PAGES_IN_A_ROW_MAX) {
      throw new Error(
        `${this.emptyInARow} pages in a row are empty, and name a next one. Set source.pages.total.`,
      );
    }
    if (isSameSite(this.client.url, next) || isSameSite(firstAnswered, next)) return next;
    throw new Error(
      `Its next page is at ${next.host}, another origin than that of source.url. source.pages keeps to one.`,
    );
  }

  /** Some APIs count from 0, and their first records would go missing unnoticed. */
  private async checkPageZero(): Promise<void> {
    const { param } = this.paging;
    const isDoubtful = this.isCounted && !this.tally.isComplete;
    if (!param || !isDoubtful || this.client.url.searchParams.has(param)) return;
    const response = await this.client.get(withParameter(this.firstUrl, param, 0));
    if (!isWhole(response)) return response.body.cancel();
    // An API that counts from 1 may answer anything.
    const page = await this.read(response).catch(() => undefined);
    this.visit.signal.throwIfAborted();
    if (!page?.records || this.tally.countNew(page) === 0) return;
    throw new Error(
      `Page 0 has records too. If source.pages is to count from 0, add ${param}=0 to source.url.`,
    );
  }
}
