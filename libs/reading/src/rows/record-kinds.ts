import type { Cell } from '@feedwright/contracts';

/**
 * Trade formats such as Datanorm start each row with a letter for its kind, and each kind has its own length.
 * For such rows this gives the letters, the longest kind first. A title may stand above them.
 */
export function recordKinds(rows: readonly (readonly Cell[])[]): string[] | undefined {
  const lengths = new Map<string, number>();
  for (const [index, { 0: kind, length }] of rows.entries()) {
    const isLetter = typeof kind === 'string' && /^[A-Z]$/.test(kind);
    if (isLetter && (lengths.get(kind) ?? length) === length) lengths.set(kind, length);
    else if (index > 0 && length > 1) return undefined;
  }
  if (new Set(lengths.values()).size < 2) return undefined;
  return [...lengths].sort(([, a], [, b]) => b - a).map(([kind]) => kind);
}
