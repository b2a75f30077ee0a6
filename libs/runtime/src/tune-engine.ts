import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Rows pass through in batches. V8 takes the first survivors for long-lived, and then spends half its time on them.
  '--no-allocation-site-pretenuring',
  '--semi-space-growth-factor=16',
  // Text beyond Latin-1 doubles V8's kinds of string. Past four kinds it stops inlining a parser's calls.
  '--max-valid-polymorphic-map-count=10',
];

/** Call it once the program has started: after any change of flags, Node compiles its own modules afresh. */
export const tuneEngine = (): void => setFlagsFromString(FLAGS.join(' '));
