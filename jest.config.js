import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

const { paths } = JSON.parse(readFileSync(new URL('tsconfig.base.json', import.meta.url))).compilerOptions;

export default {
  testEnvironment: './test/support/environment.mjs',
  testSequencer: './test/support/sequencer.mjs',
  testMatch: ['**/*.test.ts'],
  testTimeout: 120_000,
  // Tests often wait for a server, so there is a worker to spare. More than four would exhaust its connections.
  maxWorkers: Math.min(4, availableParallelism() + 1),
  roots: ['contracts', 'libs', 'services', 'apps', 'test'],
  globalSetup: './test/support/global-setup.ts',
  globalTeardown: './test/support/global-teardown.ts',
  transform: {
    '\\.[mc]?[jt]s$': ['@swc/jest', { jsc: { target: 'es2022', parser: { syntax: 'typescript' } } }],
  },
  // Jest loads CommonJS, so the packages that ship only ES modules are transformed too.
  transformIgnorePatterns: [
    '/node_modules/(?!(@exodus/bytes|node-pg-migrate|p-limit|yocto-queue|saxen|stream-json|stream-chain|htmlparser2|entities|dom[a-z-]*|cookie|fastify-type-provider-zod)/)',
  ],
  moduleNameMapper: Object.fromEntries(
    Object.entries(paths).map(([alias, [path]]) => [
      `^${alias.replace('*', '(.*)')}$`,
      `<rootDir>/${path.replace('*', '$1')}`,
    ]),
  ),
};
