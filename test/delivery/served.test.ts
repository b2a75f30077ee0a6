import { randomBytes } from 'node:crypto';
import { createClient } from '@feedwright/client';
import { secretVariable } from '@feedwright/egress';
import { createInstallation } from '@feedwright/testing/cli';
import { serveHttp } from '@feedwright/testing/http-server';
import { kafkaEnv, readTopic } from '@feedwright/testing/kafka';
import { until } from '@feedwright/testing/until';
import { Webhook } from 'standardwebhooks';
import { summaryOf } from './shop';

const SECRET = `whsec_${randomBytes(32).toString('base64')}`;

let fw, pager, admin, topicPrefix;
beforeAll(async () => {
  const kafka = kafkaEnv();
  topicPrefix = kafka.FEEDWRIGHT_KAFKA_TOPIC_PREFIX;
  pager = await serveHttp(() => ({ status: 204 }));
  const env = {
    ...kafka,
    FEEDWRIGHT_EGRESS_ALLOW: '127.0.0.1',
    [secretVariable('default', 'pager')]: SECRET,
  };
  fw = await createInstallation({ env });
  admin = createClient(await fw.serve());
  await admin.call('POST /v1/definition', {
    text: `
catalogs:
  products: { key: [sku], fields: { sku: { type: text }, stock: { type: integer } } }
feeds:
  acme: { catalog: products, mode: partial, approval: auto }
subscribers:
  pager: { catalog: products, events: [alert], webhook: { url: "${pager.url}", secret: pager } }`,
  });
});
afterAll(() => fw.remove().finally(pager.close));

const send = (row) =>
  admin.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', file: Buffer.from(`sku,stock\n${row}\n`) });

// The second test goes on from the first.

test('a rejected file pages a webhook, and a good one clears the alert', async () => {
  const alerts = () =>
    pager.requests.flatMap(({ body, headers }) => new Webhook(SECRET).verify(body, headers));
  const { id } = await send('A,many');
  await until(() => alerts().length > 0, 'the alert');
  await send('A,1');
  await until(() => alerts().length > 1, 'its end');
  expect(alerts()).toMatchObject([
    { type: 'feedwright.alert.raised.v1', data: { feed: 'acme', alert: 'failed', importId: id } },
    { type: 'feedwright.alert.cleared.v1', data: { feed: 'acme', alert: 'failed' } },
  ]);
});

test("an admin has a snapshot sent to the catalog's topic", async () => {
  await admin.call('POST /v1/catalogs/{catalog}/snapshot', { catalog: 'products' });
  const isSent = async () =>
    (await admin.call('GET /v1/subscribers', {})).items.every(({ snapshotPending }) => !snapshotPending);
  await until(isSent, 'the snapshot');
  const messages = await readTopic(`${topicPrefix}.catalog.default.products`);
  const summaries = messages.map(({ value }) => summaryOf(JSON.parse(value)));
  expect(summaries).toEqual(expect.arrayContaining(['snapshot.item A', 'snapshot.finished']));
});
