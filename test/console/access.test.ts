import { serveHttp } from '@feedwright/testing/http-server';
import { until } from '@feedwright/testing/until';
import { downloaded } from '../api/serve';
import { button, DEFINITION, expectAccessible, sees, useSite } from './site';

const site = useSite();

test('only an administrator learns the address of a failing source or subscriber', async () => {
  const source = await serveHttp(() => ({ status: 404 }));
  try {
    const shop = await site.shop();
    await shop.defineAsOperator(`${DEFINITION}    source: { url: '${source.url}hush-hush.csv' }\n`);
    const approver = await shop.clientOf('approver');
    const address = new RegExp(`hush-hush|:${source.port}\\b`);
    const refusal = await approver
      .call('POST /v1/feeds/{feed}/fetch', { feed: 'acme' })
      .catch((error) => error);
    expect(refusal).toMatchObject({ code: 'source.failed', message: expect.not.stringMatching(address) });

    await sees(await shop.open('admin'), 'hush-hush.csv');
    const page = await shop.open('viewer');
    await sees(page, 'An administrator can see why');
    expect(await page.content()).not.toMatch(address);

    const alerts = (client) =>
      downloaded(client, 'GET /v1/catalogs/{catalog}/events', { catalog: 'products', type: ['alert'] });
    await until(async () => address.test(await alerts(shop.api)), 'the alert');
    expect(await alerts(approver)).toContain('source-failing');
    expect(await alerts(approver)).not.toMatch(address);

    const subscribers = { search: { catalog: 'products', enabled: false, kafka: {} } };
    await shop.api.call('POST /v1/definition', { text: JSON.stringify({ subscribers }) });
    await site
      .database()
      .run(`UPDATE feedwright.destinations SET last_error = 'hush-hush' WHERE subscriber = 'search'`);
    for (const route of ['GET /v1/status', 'GET /v1/subscribers'] as const) {
      expect(JSON.stringify(await shop.api.call(route, {}))).toContain('"lastError":"hush-hush"');
      expect(JSON.stringify(await approver.call(route, {}))).not.toMatch(address);
    }
  } finally {
    await source.close();
  }
});

test('an invitation can be copied, and neither it nor a dead link replaces the own sign-in unasked', async () => {
  const shop = await site.shop();
  const page = await shop.open('admin', '/people', { permissions: ['clipboard-read'] });
  await button(page, 'New sign-in link').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Finance');
  await button(page, 'Make the link').click();
  await button(page, 'Copy the link').waitFor();
  await page.mouse.click(5, 5);
  await page.keyboard.press('Escape');
  await sees(page, 'This address works only on this computer');
  await button(page, 'Copy the link').click();
  await expectAccessible(page);
  const link = await page.evaluate<string>('navigator.clipboard.readText()');

  await page.goto(`${link}-dead`);
  await sees(page, 'You are still signed in as admin');
  await button(page, 'Close').click();
  await page.goto(link);
  await button(page, 'Stay signed in').click();
  await page.reload();
  await sees(page.getByRole('banner'), 'Administrator');
  await page.goto(link);
  await sees(page, 'This link is for Finance (Viewer)');
  await expectAccessible(page);
  await button(page, 'Switch').click();
  await sees(page.getByRole('banner'), 'Finance');

  // Where the own sign-in has ended, there is nothing to ask.
  await site.database().run(`UPDATE feedwright.tokens SET expires_at = now() WHERE name = 'Finance'`);
  const { token } = await shop.api.call('POST /v1/tokens', { name: 'Buying', role: 'viewer' });
  await page.goto(new URL(`/imports#token=${token}`, link).href);
  await sees(page.getByRole('banner'), 'Buying');

  await button(page, 'Sign out').click();
  await button(page, 'Copy your link').click();
  await button(page, 'Yes, sign out').click();
  await page
    .getByLabel('Sign-in link or token')
    .fill(await page.evaluate<string>('navigator.clipboard.readText()'));
  await button(page, 'Sign in').click();
  await sees(page.getByRole('banner'), 'Buying');
});

test('the last administrator cannot withdraw their own link, is warned before it ends, and renews it', async () => {
  await site
    .database()
    .run(`UPDATE feedwright.tokens SET expires_at = now() + '2 days' WHERE tenant = 'default'`);
  const page = await site.open(`/people#token=${site.firstToken()}`);
  await button(page, 'Withdraw admin').click();
  await button(page.getByRole('dialog'), 'Withdraw').click();
  await sees(page, 'This is the last administrator');
  await button(page, 'Cancel').click();

  await sees(page, 'Your sign-in ends on');
  await expectAccessible(page);
  await button(page, 'Renew your sign-in').click();
  await page.getByText('Your sign-in ends on').waitFor({ state: 'detached' });
  const expiry = await page.getByRole('table').locator('time').getAttribute('datetime');
  expect(Math.round((Date.parse(expiry!) - Date.now()) / 86_400_000)).toBe(90);
});
