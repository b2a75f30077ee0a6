import { setTimeout } from 'node:timers/promises';
import { ApiError, type Client, type ImportProgress } from '@feedwright/client';
import { Failure } from '../failure';
import type { Surroundings } from '../surroundings';

export type Until = 'applied' | 'reconciled';

const RECONNECT_MS = 200;
/** A stream is as silent when the database has gone as when a step is long. Asking afresh tells them apart. */
const TURN_MS = 15_000;
/** Long enough for a server or a database to restart, and for a lost commit to be settled. */
const DOUBT_MS_MAX = 60_000;

const STEP_LABELS = {
  parser: 'Reading',
  validator: 'Validating',
  differ: 'Comparing with the catalog',
  applier: 'Applying',
  reconciler: 'Checking the table',
};

/** Shows progress until the import has ended, waits for a person, or has come as far as `until`. */
export async function waitForRest(
  { terminal, signal }: Surroundings,
  api: Client,
  id: string,
  until: Until,
): Promise<ImportProgress> {
  let sureAt = Date.now();
  for (; ; await setTimeout(RECONNECT_MS, undefined, { signal })) {
    const turn = AbortSignal.timeout(TURN_MS);
    let heard: ImportProgress | undefined;
    let cause: unknown = new Failure('server.unreachable', 'The server keeps closing the connection.');
    try {
      for await (heard of api.watch(id, { signal: turn })) {
        const { status, work, waitsFor } = heard;
        if (!work || status === until) return heard;
        const retrying = work.lastError ? ` (attempt ${work.attempts}, after: ${work.lastError})` : '';
        terminal.progress.show(
          (waitsFor ? 'Waiting for an earlier file' : STEP_LABELS[work.step]) + retrying,
          work.fraction,
        );
      }
    } catch (error) {
      if (error instanceof ApiError && error.status < 500 && error.code !== 'request.too_many') throw error;
      cause = error;
    }
    if (heard && heard.status !== 'unresolved') sureAt = Date.now();
    if (Date.now() - sureAt > DOUBT_MS_MAX) {
      if (heard) return heard;
      throw cause;
    }
    if (!heard) terminal.progress.show('Reconnecting');
  }
}

/** Lets the hosted reconciler finish what `--until applied` or an interruption left, before the process ends. */
export async function finishEarlierImports(cli: Surroundings, api: Client): Promise<string[]> {
  const { items } = await api.call('GET /v1/imports', { status: 'applied' });
  const unsettled = [];
  for (const { id } of items) {
    const { status } = await waitForRest(cli, api, id, 'reconciled');
    if (status !== 'reconciled') unsettled.push(`The earlier import ${id} is ${status}.`);
  }
  return unsettled;
}

/** With no server, nobody else applies the imports whose time has come. They go first, as they would have. */
export async function finishDueImports(cli: Surroundings, api: Client, ids: string[]): Promise<void> {
  for (const id of ids) {
    const { status } = await waitForRest(cli, api, id, 'reconciled');
    cli.terminal.note([`The scheduled import ${id} was due, and is now ${status}.`]);
  }
}
