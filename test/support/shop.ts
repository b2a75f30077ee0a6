import { linesOf, type Client } from '@feedwright/client';
import type { HoldName, ImportView, ItemEventData } from '@feedwright/contracts';
import type { Database } from '@feedwright/database';

export const csv = (...lines: string[]) => `${lines.join('\n')}\n`;

async function jsonLines<T>(download: Promise<{ body: AsyncIterable<Uint8Array> }>) {
  const found: T[] = [];
  for await (const line of linesOf((await download).body)) if (line) found.push(JSON.parse(line));
  return found;
}

async function everyPage<T>(pages: AsyncIterable<{ items: T[] }>) {
  const found: T[] = [];
  for await (const { items } of pages) found.push(...items);
  return found;
}

/** One tenant with a catalog named `products`, through the API as its users are, and through SQL as its application is. */
export function shopOf(api: Client, database: Database, tenant: string) {
  const catalog = 'products';
  const table = `feedwright_${tenant}.products`;
  const show = (id: string) => api.call('GET /v1/imports/{id}', { id });

  /** The import once it has ended, or waits for a person. */
  async function settled(started: Promise<{ id: string }> | { id: string }) {
    const { id } = await started;
    for await (const { work } of api.watch(id)) if (!work) break;
    return show(id);
  }
  const send = (feed: string, content: string | Uint8Array, more = {}) =>
    settled(api.call('POST /v1/feeds/{feed}/imports', { feed, file: Buffer.from(content), ...more }));
  const approve = ({ id, plan }: ImportView, ...confirm: HoldName[]) =>
    settled(api.call('POST /v1/imports/{id}/approve', { id, plan: plan ?? 'none', confirm }));

  async function applied(planned: ImportView) {
    expect(planned).toMatchObject({ status: 'planned', holds: [] });
    const done = await approve(planned);
    expect(done).toMatchObject({ status: 'reconciled' });
    return done;
  }
  const items = () =>
    jsonLines<Record<string, unknown>>(
      api.download('GET /v1/catalogs/{catalog}/export', { catalog, format: 'jsonl', all: true }),
    );

  /** Statements in one transaction. */
  const sql = (statements: string) => database.transaction((tx) => tx.run(statements));

  return {
    api,
    tenant,
    table,
    show,
    settled,
    send,
    approve,
    items,
    sql,
    rows: database.rows,
    /** For tables of the shop's own. */
    schema: tenant,
    define: async (definition: object, ...confirm: string[]) =>
      (await api.call('POST /v1/definition', { text: JSON.stringify(definition), confirm })).defined,
    /** Sends, approves, and expects it to reconcile. */
    import: async (feed: string, content: string | Uint8Array) => applied(await send(feed, content)),
    act: (action: 'undo' | 'repair' | 'reconcile' | 'retry' | 'cancel', id: string) =>
      settled(api.call(`POST /v1/imports/{id}/${action}`, { id })),
    changes: (id: string, filter = {}) =>
      everyPage(api.pages('GET /v1/imports/{id}/changes', { id, ...filter })),
    column: async (field: string) =>
      Object.fromEntries((await items()).map((item) => [item.sku, item[field]])),
    events: (after?: string) =>
      jsonLines<{ type: string; data: ItemEventData }>(
        api.download('GET /v1/catalogs/{catalog}/events', { catalog, after }),
      ),
    history: (sku: string, paging = {}) =>
      everyPage(
        api.pages('GET /v1/catalogs/{catalog}/history', { catalog, supplier: 'acme', key: [sku], ...paging }),
      ),
    overrides: (filter = {}) =>
      everyPage(api.pages('GET /v1/catalogs/{catalog}/overrides', { catalog, ...filter })),
    override: async (sku: string, field: string, value: string | null, supplier = 'acme') =>
      applied(
        await settled(
          api.call('POST /v1/catalogs/{catalog}/overrides', { catalog, supplier, key: [sku], field, value }),
        ),
      ),
    clearOverrides: (filter: object) =>
      settled(
        api.call('POST /v1/catalogs/{catalog}/overrides/clear', { catalog, supplier: 'acme', ...filter }),
      ),

    /** Writes that leave no sign of a gap, as a fault of the applier's own would. Only the reconciler finds them. */
    unseenSql: (statements: string) =>
      sql(`SET LOCAL feedwright.applying = '${tenant}/${catalog}'; ${statements}`),
  };
}

export type Shop = ReturnType<typeof shopOf>;
