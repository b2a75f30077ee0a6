import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'test/**'];

// Set-up and the tests start PostgreSQL and Kafka with the same code as the CLI and the launcher.
const SHARED_WITH_TOOLING = ['/apps/host/src/private-database/\\w+$', '/infra/[\\w/-]+$'];

const MAY_IMPORT = {
  contracts: [],
  lib: ['contracts', 'lib'],
  service: ['contracts', 'lib'],
  host: ['contracts', 'lib', 'service'],
  app: ['contracts', 'lib', 'host'],
  test: ['contracts', 'lib', 'service', 'host', 'app', 'test'],
};

const boundaries = (allow) => [
  'error',
  {
    allow,
    // The CLI loads services on demand to start quickly, and imports their types statically.
    checkDynamicDependenciesExceptions: ['.*'],
    depConstraints: Object.entries(MAY_IMPORT).map(([sourceTag, onlyDependOnLibsWithTags]) => ({
      sourceTag,
      onlyDependOnLibsWithTags,
    })),
    ignoredCircularDependencies: [['*', 'scenarios']],
  },
];

export default typescript.config(
  { ignores: ['dist', '.nx', '.cache', '.feedwright'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    plugins: { '@nx': nx },
    languageOptions: { globals: globals.node },
    rules: {
      '@nx/enforce-module-boundaries': boundaries([]),
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-syntax': [
        'error',
        {
          selector: "ImportDeclaration[source.value='zod'][importKind='value'] > ImportSpecifier",
          message:
            'Write `import * as z`. Otherwise the bundle has all of zod, and every command starts slower.',
        },
      ],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['infra/**'],
    rules: {
      '@nx/enforce-module-boundaries': boundaries([...SHARED_WITH_TOOLING, '/contracts/src/schemas$']),
    },
  },
  {
    files: ['apps/console/**'],
    plugins: { 'react-hooks': reactHooks },
    languageOptions: { globals: globals.browser },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        { selector: '[name=/^(dangerouslySetInnerHTML|innerHTML)$/]', message: 'Cell text is always text.' },
      ],
      // A value from contracts would bring zod into the bundle, and the policy refuses its eval.
      'no-restricted-imports': ['error', '@feedwright/contracts'],
    },
  },
  {
    files: ['libs/words/**'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(?![.]|@feedwright/contracts/sheets$)',
              allowTypeImports: true,
              message: 'The console bundles this.',
            },
          ],
        },
      ],
    },
  },
  {
    files: TESTS,
    languageOptions: { globals: globals.jest },
    rules: {
      '@nx/enforce-module-boundaries': boundaries(['@feedwright/testing/*', ...SHARED_WITH_TOOLING]),
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
