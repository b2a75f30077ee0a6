const SIGNAL_NUMBERS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 };
const ECHO_MS_MAX = 500;
/** Tidying up can hang on a server that has gone. Leaving at any moment loses nothing. */
const TIDY_MS_MAX = 20_000;

export class Interrupted extends Error {
  constructor(readonly exitStatus: number) {
    super('Interrupted.');
  }
}

/** Aborts on Ctrl-C, SIGTERM or a closed terminal, so that the command can tidy up. A second signal ends it at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const [name, number] of Object.entries(SIGNAL_NUMBERS)) {
    process.on(name, () => {
      const exitStatus = 128 + number;
      firstAt ||= Date.now();
      // npm and other wrappers pass on the signal that the terminal has just sent: that is not a second one.
      if (Date.now() - firstAt > ECHO_MS_MAX) process.exit(exitStatus);
      setTimeout(() => process.exit(exitStatus), TIDY_MS_MAX);
      controller.abort(new Interrupted(exitStatus));
    });
  }
  return controller.signal;
}

/** For a child that has its own use for Ctrl-C. */
export async function lendingCtrlC<T>(run: () => Promise<T>): Promise<T> {
  const listeners = process.listeners('SIGINT');
  process.removeAllListeners('SIGINT');
  try {
    return await run();
  } finally {
    for (const listener of listeners) process.on('SIGINT', listener);
  }
}
