import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // V8 frees young objects cheaply and old ones at great cost. A batch of rows is still in use when the first
  // collection comes, so V8 concludes that rows live long, and makes all later ones old from the start.
  // This flag turns that guess off.
  '--no-allocation-site-pretenuring',
  // The space for young objects starts small. Growing it fast lets a batch be finished before it is collected.
  '--semi-space-growth-factor=16',
  // V8 has several inner kinds of string, and text beyond Latin-1 doubles their number. Once a call such as
  // `charCodeAt` has met more than four kinds, V8 takes a slow general path, so one Cyrillic title would slow the
  // parsing of a whole sheet. This flag raises that limit.
  '--max-valid-polymorphic-map-count=10',
];

/** Call it once the program has started: after any change of flags, Node compiles its own modules afresh. */
export const tuneEngine = (): void => setFlagsFromString(FLAGS.join(' '));
