import { BodyIncomplete, type HttpResponse } from '@feedwright/egress';
import { refuseWebPage } from './web-page';

/** Throws at its end unless it was whole, and a file. `subject` starts the message. */
export async function* download({ body }: HttpResponse, subject: string): AsyncIterable<Uint8Array> {
  try {
    yield* refuseWebPage(body);
  } catch (error) {
    throw error instanceof BodyIncomplete ? new Error(`${subject} ${error.message}.`) : error;
  }
}

/** Undefined if there is more. */
export async function readAtMost(
  content: AsyncIterable<Uint8Array>,
  bytesMax: number,
  onChunk?: () => void,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of content) {
    if ((bytes += chunk.length) > bytesMax) return undefined;
    chunks.push(chunk);
    onChunk?.();
  }
  return Buffer.concat(chunks);
}
