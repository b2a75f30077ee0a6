import type { Caller } from '@feedwright/access';
import { Refusal } from '@feedwright/contracts';
import type { FastifyReply } from 'fastify';

const STREAMS_PER_TOKEN_MAX = 256;
/** A tenant's admin can make any number of tokens. */
const STREAMS_PER_TENANT_MAX = 2_048;
const RETRY_SECONDS = 10;

/** Counts the answers that have no end, since each holds a socket and memory until its reader leaves. */
export class OpenStreams {
  private readonly counts = new Map<string, number>();

  /** Counts one more until the signal aborts, or refuses it. The operator has no token, and no limit. */
  admit({ tenant, actor: { tokenId } }: Caller, reply: FastifyReply, until: AbortSignal): void {
    if (tokenId === undefined || until.aborted) return;
    const holders = [
      { name: `token ${tokenId}`, kind: 'token', most: STREAMS_PER_TOKEN_MAX },
      { name: `tenant ${tenant}`, kind: 'tenant', most: STREAMS_PER_TENANT_MAX },
    ];
    for (const { name, kind, most } of holders) {
      if ((this.counts.get(name) ?? 0) < most) continue;
      reply.header('retry-after', RETRY_SECONDS);
      throw new Refusal(
        'request.too_many',
        `This ${kind} already has ${most} streams open. Close some first.`,
      );
    }
    for (const { name } of holders) this.add(name, 1);
    until.addEventListener('abort', () => holders.forEach(({ name }) => this.add(name, -1)));
  }

  private add(name: string, change: number): void {
    const count = (this.counts.get(name) ?? 0) + change;
    if (count > 0) this.counts.set(name, count);
    else this.counts.delete(name);
  }
}
