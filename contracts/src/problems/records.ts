export const RECORD_PROBLEMS = {
  'key.duplicate': 'Several rows have the same key.',
} as const;
