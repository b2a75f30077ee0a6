import type { Client } from '@feedwright/client';
import { openConnection, type Connection, type Hosting } from './connection';
import { EXIT } from './exit-status';
import { finishDueImports } from './flow/wait';
import type { Surroundings } from './surroundings';
import type { Terminal } from './terminal/terminal';

/** One run of the program, as its commands see it. */
export class Cli implements Surroundings {
  exitStatus: number = EXIT.done;
  private connection: Connection | undefined;

  constructor(
    readonly terminal: Terminal,

    readonly signal: AbortSignal,
    readonly env: NodeJS.ProcessEnv,
  ) {}

  /** The server at FEEDWRIGHT_URL, or else one in this process that runs what `hosting` asks for. */
  async connect(hosting: Hosting, { expectsFile = false } = {}): Promise<Client> {
    if (!this.connection) {
      this.connection = await openConnection(this, hosting, expectsFile);
      await finishDueImports(this, this.connection.api, await this.connection.dueImports());
    }
    return this.connection.api;
  }

  get hosted(): boolean {
    return this.connection?.hosted ?? false;
  }

  /** Stops the hosted steps, and gives a client that still answers after an interruption. */
  async halt(): Promise<Client | undefined> {
    return this.connection?.halt();
  }

  async close(): Promise<void> {
    await this.connection?.close();
  }
}
