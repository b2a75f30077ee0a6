import { rm, writeFile } from 'node:fs/promises';
import { tsImport } from 'tsx/esm/api';
import { buildConsole } from './build-console.mjs';
import { bundleLibrary, bundleProgram, licencesOf } from './bundle.mjs';

await rm('dist', { recursive: true, force: true });
const bundled = await Promise.all([
  bundleProgram('feedwright', 'apps/cli/src/main.ts'),
  bundleProgram('reading-worker', 'apps/host/src/reading-worker.ts'),
  // It takes the client from the package, so that there is one ApiError to catch.
  bundleProgram('library', 'apps/host/src/library.ts', {
    '@feedwright/client': 'feedwright/client',
    '@feedwright/client/published': 'feedwright/client',
    '@feedwright/client/node': 'feedwright/client/node',
  }),
  buildConsole(),
]);
await writeFile('dist/LICENCES.txt', await licencesOf(bundled.flat()));
await bundleLibrary({
  'client/index': 'libs/client/src/published.ts',
  'client/node': 'libs/client/src/node-transport.ts',
});

const { definitionJsonSchema } = await tsImport(
  '../services/api/src/definitions/json-schema.ts',
  import.meta.url,
);
await writeFile('dist/definition.schema.json', JSON.stringify(definitionJsonSchema(), null, 2));
