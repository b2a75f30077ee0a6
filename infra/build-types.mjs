import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';

// Apart from the build, because it takes seconds and only a package needs it.
const bundle = await rollup({
  input: {
    library: 'apps/host/src/library.ts',
    'client/index': 'libs/client/src/published.ts',
    'client/node': 'libs/client/src/node-transport.ts',
  },
  external: ['pino', 'zod', /^zod\//],
  plugins: [dts({ tsconfig: 'tsconfig.base.json' })],
});
await bundle.write({ dir: 'dist', chunkFileNames: 'types/[name].d.ts' });
