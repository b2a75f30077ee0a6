import { safeMessageOf } from '@feedwright/database';
import { pino, type DestinationStream, type LevelWithSilent, type Logger } from 'pino';

const CAUSES_MAX = 3;

/**
 * Names what may be logged rather than what may not: libraries hang rows, queries, requests and
 * credentials on their errors, and a stack begins with the message.
 */
function describeError(error: unknown, depth = 0): object {
  if (typeof error !== 'object' || error === null) return { message: safeMessageOf(error) };
  const { message, stack, code, cause }: Partial<NodeJS.ErrnoException> = error;
  const frames =
    message && stack?.includes(message) ? stack.slice(stack.indexOf(message) + message.length) : stack;
  return {
    type: error.constructor?.name,
    code,
    message: safeMessageOf(error).replace(/\/\/[^\s/]*@/g, '//'),
    stack: frames?.split('\n').flatMap((line) => /^\s+at (.+)/.exec(line)?.[1] ?? []),
    cause: cause === undefined || depth === CAUSES_MAX ? undefined : describeError(cause, depth + 1),
  };
}

export function openLog(level: LevelWithSilent, destination: DestinationStream = process.stderr): Logger {
  return pino(
    {
      level,
      serializers: { err: (error) => describeError(error) },
      formatters: { level: (label) => ({ level: label }) },
      timestamp: pino.stdTimeFunctions.isoTime,
      hooks: {
        // Given an error and no message, pino would take the error's own.
        logMethod(args, write) {
          if (args.length === 1 && typeof args[0] === 'object') write.call(this, args[0], 'event');
          else write.apply(this, args);
        },
      },
    },
    destination,
  );
}
