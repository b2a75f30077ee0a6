import { createClient } from '@feedwright/client';
import { LAPTOP, launchBrowser } from '../../support/browser';
import { csvFeed } from '../inputs';
import { printTable, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig } from '../rig';

interface Subject {
  url: string;
  token: string;
  importId: string;
  /** The day after. Its lines lack the items' names. */
  nextId: string;
  /** A later day on which every price differs. */
  rewriteId: string;
  catalog: string;
}

/** A page, its address, and a selector for something that is there only once its data is. */
type Visit = [page: string, path: string, content: string];

const ROW = 'main tbody tr';

/** Each of these has to look at everything. */
const searchesFor = (key: string) =>
  Object.entries({
    nothing: 'qqqq',
    'one key': key,
    'two words, never together': 'valve drill',
    'a number and a word': '77777 valve',
    accents: 'crème brûlée',
    'accents left out': 'weiss lampara 4242',
  });

async function visitsOf({ url, token, importId: id, nextId, rewriteId, catalog }: Subject): Promise<Visit[]> {
  const api = createClient({ url, token });
  const view = await api.call('GET /v1/imports/{id}', { id });
  const groups = Object.entries(view.details?.groups ?? {}).filter(([, count]) => count > 0);
  const [item] = (await api.call('GET /v1/catalogs/{catalog}/items', { catalog, limit: 1 })).items;
  const [ofImport, ofCatalog] = [`/imports/${id}`, `/catalogs/${catalog}`];

  const searches = (page: string, path: string): Visit[] =>
    searchesFor(item!.key.join(' / ')).map(([kind, search]) => [
      `${page}, search: ${kind}`,
      `${path}&${new URLSearchParams({ search })}`,
      '.paged',
    ]);

  const visits: Visit[] = [
    ['feeds', '/', `${ROW} .badge`],
    ['feed', `/feeds/${view.feed}`, ROW],
    ['imports', '/imports', ROW],
    ['import: file', `${ofImport}?tab=file`, '.facts'],
    ['import: timeline', `${ofImport}?tab=timeline`, '.timeline li'],
    ['catalog: edits to review', `${ofCatalog}?tab=review`, '.paged'],
  ];
  if (view.rowsChecked !== null) visits.push(['import: result', ofImport, '.tiles']);
  if (view.problemCount > 0) visits.push(['import: problems', `${ofImport}?tab=problems`, '.file-cell']);
  for (const [group] of groups) {
    const path = `${ofImport}?tab=changes&group=${group}`;
    visits.push([`import: ${group}`, path, ROW], ...searches(`import: ${group}`, path));
  }
  const changed = `/imports/${nextId}?tab=changes&group=changed`;
  visits.push(['next import: changed', changed, ROW], ...searches('next import: changed', changed));
  const rewritten = `/imports/${rewriteId}?tab=changes&group=changed`;
  visits.push(
    ['rewrite: changed', rewritten, ROW],
    ['rewrite: largest moves first', `${rewritten}&sort=move`, ROW],
    ['rewrite: small rises', `${rewritten}&field=price&bin=5`, '.paged'],
    ['rewrite: large falls', `${rewritten}&field=price&bin=0`, '.paged'],
    ...searches('rewrite: changed', rewritten),
  );
  if (item) {
    const name = new URLSearchParams([['supplier', item.supplier], ...item.key.map((part) => ['key', part])]);
    visits.push(['catalog', ofCatalog, ROW], ...searches('catalog', `${ofCatalog}?tab=items`), [
      'item and its history',
      `${ofCatalog}/item?${name}`,
      '.history li',
    ]);
  }
  return visits;
}

/** Notes the time, since the navigation began, of the first frame that has the content. */
const watchFor = (content: string) => `
  window.shownAt = new Promise(function look(resolve) {
    if (document.querySelector(${JSON.stringify(content)})) resolve(performance.now());
    else if (document.querySelector('.state:not(.loading)')?.closest('[role=alert]')) resolve(null);
    else requestAnimationFrame(() => look(resolve));
  })`;

const GIVE_UP_MS = 60_000;

/** How long each page takes to show its content when its address is opened with an empty cache. */
async function benchConsole(subject: Subject): Promise<{ page: string; ms: number }[]> {
  const visits = await visitsOf(subject);
  const browser = await launchBrowser();
  try {
    const results = [];
    for (const [name, path, content] of visits) {
      const page = await browser.newPage({ viewport: LAPTOP });
      await page.addInitScript(watchFor(content));
      await page.goto(`${subject.url}${path}#token=${subject.token}`);
      const ms = await page.evaluate<number | null>(
        `Promise.race([shownAt, new Promise((resolve) => setTimeout(resolve, ${GIVE_UP_MS}, null))])`,
      );
      if (ms === null) throw new Error(`The page "${name}" did not show its content.`);
      results.push({ page: name, ms });
      await page.close();
    }
    return results;
  } finally {
    await browser.close();
  }
}

export async function consolePages({ rows }: BenchOptions) {
  const [file, nextFile] = [await csvFeed({ rows }), await csvFeed({ rows, day: 1 })];
  await withRig(openRig('server'), async (rig) => {
    const { id: importId } = await rig.import(file);
    const { id: nextId } = await rig.import(nextFile);
    const { id: rewriteId } = await rig.import(await csvFeed({ rows, day: 4, churn: 1 }));
    await rig.rest();
    const results = await benchConsole({
      url: rig.server.url,
      token: rig.server.token!,
      importId,
      nextId,
      rewriteId,
      catalog: 'products',
    });
    printTable(
      `Console pages of a first load of ${whole(rows)} rows, the next day's file, and a rewrite of every row`,
      ['Page', 'Until its content shows'],
      results.map(({ page, ms }) => [page, time(ms / 1000)]),
    );
  });
}
