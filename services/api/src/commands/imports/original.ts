import { createReadStream } from 'node:fs';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { command } from '../command';
import { findImport, suppliedFile } from './find';

export const downloadOriginal = command('GET /v1/imports/{id}/file', async (context, { id }) => {
  const { file, fileName } = suppliedFile(await findImport(context, id));
  const body = new PassThrough();
  // The answer begins only once the file is known to be there and whole.
  await new Promise<void>((opened, failed) => {
    context.blobs
      .withFile(file, (path) => {
        opened();
        return pipeline(createReadStream(path), body, { signal: context.signal });
      })
      .catch(failed);
  });
  return { name: id, format: 'bin', ownName: fileName, body };
});
