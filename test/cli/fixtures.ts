import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cleanEnv, EXECUTABLE, type Installation } from '@feedwright/testing/cli';
import { until } from '@feedwright/testing/until';

/** Each feed is a supplier of its own, so the tests of one file do not disturb one another. */
export const definition = (feeds: Record<string, object>) =>
  JSON.stringify({
    catalogs: {
      products: {
        key: ['sku'],
        publish: ['price'],
        fields: {
          sku: { type: 'text' },
          title: { type: 'text', owner: 'shared' },
          price: { type: 'decimal', scale: 2 },
        },
      },
      sizes: {
        key: ['sku', 'size'],
        fields: { sku: { type: 'text' }, size: { type: 'text' }, note: { type: 'text', owner: 'shared' } },
      },
    },
    feeds: Object.fromEntries(
      Object.entries(feeds).map(([name, feed]) => [name, { catalog: 'products', mode: 'snapshot', ...feed }]),
    ),
  });

export const products = (count: number, price = '1.00') =>
  `sku,title,price\n${Array.from({ length: count }, (_, index) => `A-${index},Item ${index},${price}\n`).join('')}`;

export const TABLE = 'feedwright_default.products';

export const pricesOf = async (fw: Installation, supplier: string) =>
  (
    await fw.database.rows<{ price: string }>(
      `SELECT price FROM ${TABLE} WHERE _supplier = $1 AND _active ORDER BY sku`,
      [supplier],
    )
  ).map(({ price }) => price);

/** The command that the output offers, as a user would paste it. */
export const suggested = (output: string, command: string) =>
  new RegExp(`^ +feedwright (${command} .*)$`, 'm').exec(output)![1]!.split(' ');

/** Runs a shell line in which `feedwright` is the built CLI; with `terminal`, on a pseudo-terminal. */
export function shell(fw: Installation, line: string, { env = {}, terminal = false } = {}) {
  const script = `feedwright() { "${process.execPath}" "${EXECUTABLE}" "$@"; }; set -o pipefail; ${line}`;
  const onTerminal =
    process.platform === 'darwin' ? ['-q', '/dev/null', 'bash', '-c', script] : ['-qec', script, '/dev/null'];
  const options = { cwd: fw.folder, env: cleanEnv({ ...fw.env, ...env, SHELL: '/bin/bash', NO_COLOR: '1' }) };
  const child = terminal ? spawn('script', onTerminal, options) : spawn('bash', ['-c', script], options);
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  return {
    ended: once(child, 'close').then(([status]) => ({ status, output })),
    async answer(question: string, reply: string) {
      await until(() => output.endsWith(question), `the question "${question}"`);
      child.stdin.write(reply);
    },
  };
}
