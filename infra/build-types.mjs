import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';

// Apart from the build, because it takes seconds and only a package needs it.
const bundle = await rollup({
  input: { index: 'libs/client/src/published.ts', node: 'libs/client/src/node-transport.ts' },
  external: ['zod', /^zod\//],
  plugins: [dts({ tsconfig: 'tsconfig.base.json' })],
});
await bundle.write({ dir: 'dist/client' });
