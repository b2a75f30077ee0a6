import type { Terminal } from './terminal/terminal';

/** What one run of the program is given. */
export interface Surroundings {
  readonly terminal: Terminal;
  /** Aborted by Ctrl-C and SIGTERM. */
  readonly signal: AbortSignal;
  readonly env: NodeJS.ProcessEnv;
}
