import { until } from '@feedwright/testing/until';
import type { Page } from 'playwright-core';
import { imported, previewed, settled } from '../api/serve';
import { approve, button, expectAccessible, linesOf, MONDAY, priceList, sees, useSite } from './site';

const site = useSite();

test('an edit by hand outlasts an import, joins the worklist, and can be kept or given up', async () => {
  const shop = await site.shop();
  const page = await shop.open('approver', '/catalogs', { colorScheme: 'dark' });
  await page.getByRole('searchbox').fill('darj');
  await until(async () => (await linesOf(page, 'Items')).length === 1, 'the search');
  await expectAccessible(page);
  await page.getByRole('link', { name: '002' }).click();
  await sees(page, 'Added by upload, row 3');
  expect(await button(page, 'Edit price').count()).toBe(0);
  await button(page, 'Edit title').click();
  await page.getByRole('textbox', { name: 'Your value' }).fill('Our Darjeeling');
  await button(page, 'Preview the edit').click();
  await approve(page);

  await imported(shop.api, priceList(...MONDAY.with(1, '002;Darjeeling FTGFOP;11,50;tin')));
  await page.getByRole('link', { name: 'Catalog' }).click();
  await page.getByRole('tab', { name: 'Edits to review' }).click();
  expect((await linesOf(page, 'Edits'))[0]).toMatch(/^002 acme title Our Darjeeling Darjeeling FTGFOP/);
  await button(page, 'Keep yours').click();
  expect((await linesOf(page, 'Changes'))[0]).toMatch(/title Our Darjeeling Darjeeling FTGFOP/);
  expect(await page.getByRole('radio', { name: /^Changed/ }).isDisabled()).toBe(true);
  await approve(page);
  await page.getByRole('link', { name: 'Catalog' }).click();
  await page.getByRole('tab', { name: 'Edits to review' }).click();
  await sees(page, 'Nothing to review');
  await page.getByRole('tab', { name: 'Edits by hand' }).click();
  await page.getByRole('link', { name: '002' }).click();
  await sees(page, 'The supplier says Darjeeling FTGFOP');
  await expectAccessible(page);
  await button(page, 'Take the supplier’s').click();
  await approve(page);
  expect((await shop.onSale())[1]).toBe('002 Darjeeling FTGFOP 11.50 tin');
});

test('markup in a file, its name or its headings stays text on every page', async () => {
  const markup = '<img src=x onerror=alert(1)><script>alert(2)</script>';
  const key = '../a%20b?x=1&y#<b>+';
  const shop = await site.shop();
  const send = async (row: string) => {
    const file = Buffer.from(
      [`Article;Name;Net price;Unit;${markup}`, ...MONDAY.map((line) => `${line};`), row].join('\n'),
    );
    return settled(
      shop.api,
      await shop.api.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', fileName: markup, file }),
    );
  };
  const rejected = await send(`${key};Tea;${markup};tin;`);
  const page = await shop.open('approver', `/imports/${rejected.id}`);
  async function showsAsText(scope = page.getByRole('main')) {
    await sees(scope, markup);
    expect(await page.locator('main :is(img, script, b)').count()).toBe(0);
  }
  await showsAsText(page.getByRole('grid'));
  expect(await page.title()).toBe(`${markup} · Feedwright`);

  await send(`${key};${markup};1,00;tin;`);
  await page.getByRole('link', { name: 'Feeds' }).click();
  await page.getByRole('link', { name: `acme: ${markup}` }).click();
  await showsAsText(page.getByRole('table', { name: 'Added items' }));
  await approve(page);
  await page.getByRole('link', { name: 'Catalog' }).click();
  await page.getByRole('link', { name: key }).click();
  await page.reload();
  await showsAsText(page.getByRole('table', { name: 'Values' }));
  await showsAsText(page.getByRole('list'));
});

describe('each role sees only what it may do', () => {
  const buttonsOf = (page: Page) => page.getByRole('main').getByRole('button').allInnerTexts();

  test('a viewer reads everything and is offered no action', async () => {
    const shop = await site.shop();
    const rejected = await previewed(shop.api, priceList('001;Assam;free;tin'));
    await previewed(shop.api, priceList('001;Assam;79,00;tin'));
    const page = await shop.open('viewer');
    const held = page.getByRole('link', { name: 'Some values jump' });
    await held.waitFor();
    await expectAccessible(page);
    expect(await page.getByRole('link', { name: /New feed|People/ }).count()).toBe(0);
    await held.click();
    await linesOf(page, 'Changes');
    // These only filter and sort the list.
    expect(await buttonsOf(page)).toEqual(['Show all 5 items', 'Show the item', '1', 'In the file’s order']);
    expect(await page.getByRole('checkbox').count()).toBe(0);

    const visit = (path: string) => page.goto(new URL(path, page.url()).href);
    await visit(`/imports/${rejected.id}`);
    await sees(page.getByRole('grid'), 'free');
    expect(await buttonsOf(page)).toEqual(['Excel report', 'CSV']);
    await visit('/new-feed');
    await sees(page, 'Your role does not include this page');
  });

  test('a supplier sees its own feed and nothing of the catalog', async () => {
    const shop = await site.shop();
    const { id } = await previewed(shop.api, priceList('001;Assam;79,00;tin'));
    const page = await shop.open('supplier');
    await button(page, 'Choose a file').waitFor();
    expect(await page.getByRole('navigation').getByRole('link').count()).toBe(0);
    await page.locator(`a[href="/imports/${id}"]`).click();
    await sees(page, 'Waiting for a decision');
    expect(await page.getByRole('tab').allInnerTexts()).toEqual(['File']);
    expect(await buttonsOf(page)).toEqual([]);
    expect(await page.getByRole('main').innerText()).not.toContain('7.90');
  });

  test('an administrator lets someone in, and withdraws it', async () => {
    const shop = await site.shop();
    const page = await shop.open('admin', '/people');
    await button(page, 'New sign-in link').click();
    await page.getByRole('textbox', { name: 'Name' }).fill('Finance');
    await button(page, 'Make the link').click();
    const link = await page.getByRole('textbox', { name: 'Sign-in link' }).inputValue();
    await button(page, 'Done').click();

    const guest = await site.open('/imports');
    await guest.getByLabel('Sign-in link or token').fill(link);
    await button(guest, 'Sign in').click();
    await linesOf(guest, 'Imports');

    await button(page, 'Withdraw Finance').click();
    await button(page.getByRole('dialog'), 'Withdraw').click();
    await button(page, 'Withdraw Finance').waitFor({ state: 'detached' });
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await guest.reload();
    await sees(guest, 'That sign-in does not work');
    await expectAccessible(guest);
  });
});

test('an item is renamed after a preview, and its old link still leads to it', async () => {
  const shop = await site.shop();
  const page = await shop.open('approver', '/catalogs');
  await page.getByRole('link', { name: '002' }).click();
  await button(page, 'Rename').click();
  const oldLink = page.url();
  await page.getByRole('textbox', { name: 'New sku' }).fill('T-2');
  await expectAccessible(page);
  await button(page, 'Preview the rename').click();
  expect((await linesOf(page, 'Changes'))[0]).toMatch(/sku 002 T-2/);
  expect(await page.getByRole('radio', { name: /^Renamed/ }).isChecked()).toBe(true);
  await approve(page);
  await page.goto(oldLink);
  await page.getByRole('heading', { name: 'T-2' }).waitFor();
  await sees(page, 'Renamed by');
});
