export const CELL_PROBLEMS = {
  'cell.required': 'A cell that must have a value is empty.',
} as const;
