import { withScratchBlobs } from '@feedwright/blobs';
import { Refusal } from '@feedwright/contracts';
import { storeUpload } from '@feedwright/intake';
import { command } from '../command';
import { applyChange } from './apply';
import type { TriedFile } from './rehearse';

export const rehearseUpload = command('POST /v1/rehearsals', (context, { file, fileName, definitionBytes }) =>
  withScratchBlobs(context.blobs, async (folder) => {
    const head: Uint8Array[] = [];
    const stored = await storeUpload(context, `${folder}upload`, after(definitionBytes, file, head));
    const text = Buffer.concat(head).toString();
    const { parseDefinition } = await import('../../definitions');
    const sent = parseDefinition(text);
    const [first] = Object.entries(sent.feeds);
    if (!first) throw new Refusal('request.invalid', 'The definition has no feed to try.');

    const [feed, { catalog, supplier = feed }] = first;
    const { tenant, actor } = context.caller;
    const now = new Date().toISOString();
    const source = { kind: 'file', feed, fileName, ...stored } as const;
    const tried: TriedFile = {
      id: null,
      tenant,
      actor,
      catalog,
      supplier,
      source,
      asOf: now,
      receivedAt: now,
    };
    return applyChange(context, {
      sent,
      source: text,
      dryRun: true,
      rehearse: Object.keys(sent.feeds),
      tried,
    });
  }),
);

/** What follows the first bytes of a body. Those go into `head`. */
async function* after(
  bytes: number,
  body: AsyncIterable<Uint8Array>,
  head: Uint8Array[],
): AsyncIterable<Uint8Array> {
  let lacking = bytes;
  for await (const chunk of body) {
    if (lacking > 0) head.push(chunk.subarray(0, lacking));
    if (chunk.length > lacking) yield chunk.subarray(lacking);
    lacking = Math.max(0, lacking - chunk.length);
  }
  if (lacking > 0) throw new Refusal('request.invalid', 'The body is shorter than "definitionBytes".');
}
