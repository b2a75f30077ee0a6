const names = new Map<string, string>();

/**
 * Marks a statement that each connection plans once. It is for those that run many times for each import,
 * and whose plan cannot turn bad when a table grows.
 */
export function prepared(sql: string): string {
  if (!names.has(sql)) names.set(sql, `feedwright_${names.size}`);
  return sql;
}

export const preparedNameOf = (sql: string): string | undefined => names.get(sql);
