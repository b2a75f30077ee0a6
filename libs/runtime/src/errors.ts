export const codeOf = (error: unknown): string | undefined =>
  typeof error === 'object' && error !== null && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;

/** A connection that fails on every address of a host has a code and no message. */
export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message || (codeOf(error) ?? error.name);
  return String(typeof error === 'object' && error !== null && 'message' in error ? error.message : error);
}
