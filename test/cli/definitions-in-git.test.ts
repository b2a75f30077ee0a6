import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { chmod, mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cleanEnv, createInstallation, EXECUTABLE, type Installation } from '@feedwright/testing/cli';
import { csv } from '@feedwright/testing/shop';
import { parse } from 'yaml';

const [workflow, acme] = [
  ...readFileSync('docs/definitions-as-code.md', 'utf8').matchAll(/```yaml\n([^]*?)```/g),
].map(([, block]) => block!);
const ACME_KEY = 'hush-0123456789';
const PRODUCTS =
  'catalogs:\n  products:\n    key: [sku]\n    fields: { sku: { type: text }, price: { type: decimal } }\n';

let shop: Installation;
let env: Record<string, string | undefined>;

const shell = (script: string, more = {}) =>
  new Promise<{ status: unknown; output: string }>((done) => {
    const options = { cwd: shop.folder, env: cleanEnv({ ...env, ...more }) };
    execFile('sh', ['-ec', script], options, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
const commit = (message: string) =>
  shell(
    'git add -A feeds; git -c user.name=Dana -c user.email=dana@example.com commit -q --allow-empty -m "$MESSAGE"',
    { MESSAGE: message },
  );

/** The job's steps for the last commit, as GitHub runs them. Only the checkout and the installation are ours. */
async function runJob(event: 'pull_request' | 'push') {
  const steps = parse(workflow!).jobs.define.steps.filter(
    (step) => step.run && step.name !== 'Install' && (!step.if || step.if.includes(`'${event}'`)),
  );
  const script = steps.map(({ run }) => run).join('\n. "$GITHUB_ENV"\n');
  return shell(script, { BASE: 'HEAD~1', GITHUB_ENV: join(shop.folder, await shop.write('job.env', '')) });
}

beforeAll(async () => {
  shop = await createInstallation();
  const { remote } = await shop.serve();
  env = { ...remote, ACME_KEY, PATH: `${shop.folder}:${process.env.PATH}` };
  await shop.write('npx', `#!/bin/sh\nshift\nexec "${process.execPath}" "${EXECUTABLE}" "$@"\n`);
  await chmod(join(shop.folder, 'npx'), 0o755);
  await mkdir(join(shop.folder, 'feeds/suppliers'), { recursive: true });
  await shell('git init -q');
  await commit('Start');
});
afterAll(() => shop.remove());

test("the manual's CI job checks a folder, applies it on merge, and stops what would break or lose something", async () => {
  await shop.write('feeds/products.yaml', PRODUCTS);
  await shop.write('feeds/suppliers/acme.yaml', acme!);
  await shop.write(
    'feeds/search.json',
    JSON.stringify({ subscribers: { search: { catalog: 'products', kafka: {} } } }),
  );
  await commit('Add Acme');
  expect(await runJob('push')).toMatchObject({
    status: 0,
    output: expect.stringMatching(/acme: would be created[^]*acme: created/),
  });
  await shop.run(
    ['import', await shop.write('prices.csv', csv('sku,price', 'A,1')), '--feed', 'acme', '--yes'],
    env,
  );

  await shop.write('feeds/suppliers/acme.yaml', `${acme}    columns: { price: Net }\n`);
  await commit('Read another column');
  expect(await runJob('pull_request')).toMatchObject({
    status: 1,
    output: expect.stringContaining('would be rejected'),
  });

  await shop.write('feeds/suppliers/acme.yaml', acme!);
  await rm(join(shop.folder, 'feeds/search.json'));
  await commit('Stop the search');
  expect(await runJob('push')).toMatchObject({
    status: 1,
    output: expect.stringContaining('add --confirm search'),
  });
  await commit('Stop the search\n\nConfirm: search');
  env.ACME_KEY = 'hush-rotated';
  const merged = await runJob('push');
  expect(merged).toMatchObject({ status: 0, output: expect.stringContaining('subscriber search: removed') });

  const { stdout: versions } = await shop.run(['versions', 'feed', 'acme'], env);
  expect(versions).toMatch(/Version 2: updated by admin.*\n.*source\.url.*key=\$\{ACME_KEY\}/);
  expect(merged.output + versions).not.toContain('hush');
});

test('a mistake names its file and line, and no secret', async () => {
  await mkdir(join(shop.folder, 'wrong'));
  expect(await shop.run(['define', 'wrong', '--prune'], env)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no .yaml'),
  });
  await shop.write('wrong/a.yaml', PRODUCTS);
  await shop.write('wrong/b.yaml', 'feeds:\n  bolt:\n    mode: partial\n    catalog: ${ACME_KEY}\n');
  const { stderr } = await shop.run(['define', 'wrong'], env);
  expect(stderr).toContain('wrong/b.yaml, line 4: feeds.bolt.catalog: There is no catalog "${ACME_KEY}"');
  await shop.write('wrong/b.yaml', PRODUCTS);
  expect((await shop.run(['define', 'wrong'], env)).stderr).toContain(
    'wrong/b.yaml, line 2: catalogs.products: wrong/a.yaml defines it too',
  );
});

test('a file is saved and read again, and its feed removed only on request', async () => {
  await shop.write('cork.yaml', `${PRODUCTS}feeds: { cork: { catalog: products, mode: partial } }`);
  await shop.run(['define', 'cork.yaml'], env);
  const content = csv('sku,price', 'A,1');
  const { document } = await shop.json(
    ['import', await shop.write('cork.csv', content), '--feed', 'cork'],
    env,
  );
  await rm(join(shop.folder, 'cork.csv'));
  await shop.run(['original', document.id], env);
  expect(await readFile(join(shop.folder, 'cork.csv'), 'utf8')).toBe(content);
  expect((await shop.json(['reread', document.id], env)).document).toMatchObject({
    status: 'planned',
    of: document.id,
  });

  expect(await shop.run(['remove', 'feed', 'cork'], env)).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('feedwright remove feed cork --yes --confirm cork'),
  });
  expect((await shop.run(['remove', 'feed', 'cork', '--yes', '--confirm', 'cork'], env)).stdout).toContain(
    'feed cork: removed',
  );
});
