import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { issueToken, operatorOf } from '@feedwright/access';
import { createClient } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';
import type { TokenRole } from '@feedwright/contracts';
import { LAPTOP, launchBrowser } from '@feedwright/testing/browser';
import { createInstallation } from '@feedwright/testing/cli';
import { startDatabaseProxy, type DatabaseProxy } from '@feedwright/testing/proxy';
import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import * as XLSX from 'xlsx';
import { imported } from '../api/serve';

export const DEFINITION = `
catalogs:
  products:
    key: [sku]
    fields:
      sku: { type: text }
      title: { type: text, required: true, owner: shared, description: Shown in the shop }
      price: { type: decimal, scale: 2, min: 0 }
      unit: { type: enum, values: [tin, pouch] }
      notes: { type: text, owner: shop }
feeds:
  acme:
    catalog: products
    mode: snapshot
    columns: { sku: Article, title: Name, price: Net price, unit: Unit }
    file: { decimal: ',' }
    guards: { maxJump: { price: 50% } }
`;

export const priceList = (...rows: string[]) =>
  Buffer.from(['Article;Name;Net price;Unit', ...rows, ''].join('\n'));

export function workbook(sheets: Record<string, unknown[][]>): Buffer {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  return XLSX.write(book, { type: 'buffer', bookType: 'xlsx' });
}

export const MONDAY = [
  '001;Assam;7,90;tin',
  '002;Darjeeling;11,50;tin',
  '003;Ceylon;6,40;pouch',
  '004;Earl Grey;6,95;pouch',
  '005;Sencha;9,00;tin',
  '006;Rooibos;4,20;pouch',
];

/**
 * The built product and a browser, for the tests of one file. Each test fails if one of its pages breaks
 * the content security policy, throws, or asks for anything from another server.
 */
export function useSite({ throughProxy = false } = {}) {
  let proxy: DatabaseProxy | undefined;
  let installation: Awaited<ReturnType<typeof createInstallation>>;
  let server: Awaited<ReturnType<typeof installation.serve>>;
  let browser: Browser;
  let tenants = 0;
  const faults: string[] = [];

  beforeAll(async () => {
    installation = await createInstallation();
    if (throughProxy) proxy = await startDatabaseProxy(installation.env.FEEDWRIGHT_DATABASE_URL!);
    const env = proxy && { FEEDWRIGHT_DATABASE_URL: proxy.url };
    [server, browser] = await Promise.all([installation.serve([], env), launchBrowser()]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), installation?.remove()]).finally(() => proxy?.stop()));

  async function open(path: string, options: BrowserContextOptions = {}) {
    const page = await browser.newPage({ viewport: LAPTOP, reducedMotion: 'reduce', ...options });
    await page.exposeFunction('reportFault', (fault: string) => faults.push(fault));
    await page.addInitScript(
      `addEventListener('securitypolicyviolation', (e) => reportFault('policy: ' + e.violatedDirective))`,
    );
    // Playwright starts to catch file choosers some time after the first listener, and a key press can be quicker.
    page.on('filechooser', () => {});
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on(
      'request',
      (request) => new URL(request.url()).origin === server.url || faults.push(request.url()),
    );
    await page.goto(server.url + path);
    return page;
  }

  /** A tenant of its own, into which MONDAY has been imported. */
  async function shop(definition = DEFINITION) {
    const tenant = `shop${++tenants}`;
    const tokenOf = async (role: TokenRole) => {
      const grant = {
        name: role,
        role,
        feed: role === 'supplier' ? 'acme' : undefined,
        lifetimeMs: 30 * 86_400_000,
      };
      return (await issueToken(installation.database, operatorOf(tenant), grant)).token;
    };
    const clientOf = async (role: TokenRole) =>
      createClient({ url: server.url, token: await tokenOf(role), transport: nodeTransport });
    const api = await clientOf('admin');
    await api.call('POST /v1/definition', { text: definition });
    const monday = await imported(api, priceList(...MONDAY));
    const table = `feedwright_${tenant}.products`;
    return {
      api,
      clientOf,
      monday,
      tenant,
      table,
      open: async (role: TokenRole, path = '/', options?: BrowserContextOptions) =>
        open(`${path}#token=${await tokenOf(role)}`, options),
      /** Only the operator may name an existing table. */
      async defineAsOperator(text: string) {
        const file = await installation.write('definition.yaml', text);
        expect(await installation.run(['define', file], { FEEDWRIGHT_TENANT: tenant })).toMatchObject({
          status: 0,
        });
      },
      /** The items on sale, straight from the table. */
      onSale: async () =>
        (
          await installation.database.tuples(
            `SELECT sku, title, price, unit FROM ${table} WHERE _active ORDER BY sku`,
          )
        ).map((row) => row.join(' ')),
    };
  }

  /** Drags a real file onto the page, as from the desktop. */
  async function dropFile(page: Page, name: string, content: Buffer) {
    const files = [join(installation.folder, await installation.write(name, content))];
    const zone = (await page.locator('.file-drop').boundingBox())!;
    const [x, y] = [zone.x + zone.width / 2, zone.y + zone.height / 2];
    const session = await page.context().newCDPSession(page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', {
        type,
        x,
        y,
        data: { items: [], files, dragOperationsMask: 1 },
      });
  }

  return {
    open,
    shop,
    dropFile,
    proxy: () => proxy!,
    firstToken: () => server.token!,
    database: () => installation.database,
  };
}

export const button = (scope: Page | Locator, name: string | RegExp) => scope.getByRole('button', { name });
export const sees = (scope: Page | Locator, text: string | RegExp) => scope.getByText(text).first().waitFor();

/** Waits until the button no longer spins. */
export const press = (scope: Page | Locator, name: string) =>
  scope.getByRole('button', { name, exact: true, disabled: false }).click();

/** The box that is drawn covers the real input, so a person clicks its label. */
export const tick = (input: Locator) => input.locator('xpath=ancestor::label').click();

export async function choose(page: Page, select: string, option: string) {
  await button(page, select).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

export async function sendFile(
  page: Page,
  name: string,
  buffer: Buffer,
  press = () => button(page, 'Choose a file').click(),
) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press()]);
  await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' });
}

export async function downloadBytes(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await file.path());
}

export const download = async (page: Page, name: string) => String(await downloadBytes(page, name));

export async function approve(page: Page) {
  await button(page, 'Approve and apply').click();
  await sees(page, /applied and verified/i);
}

export async function linesOf(page: Page, table: string) {
  const rows = page.getByRole('table', { name: table }).locator('tbody tr');
  await rows.first().waitFor();
  return (await rows.allInnerTexts()).map((line) => line.replace(/\s+/g, ' ').trim());
}

/** No serious finding of axe, and nothing that makes the whole page scroll sideways. */
export async function expectAccessible(page: Page) {
  await page.locator('.loading, [aria-busy=true]').first().waitFor({ state: 'detached' });
  if (await page.evaluate(`typeof axe === 'undefined'`)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ preload: false, resultTypes: ['violations'] })`,
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
  ).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
}
