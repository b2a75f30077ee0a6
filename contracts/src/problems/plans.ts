export const PLAN_PROBLEMS = {
  'item.exists': 'The feed only inserts, and the item exists with other values.',
  'item.unknown': 'The item is not in the catalog, and this import may not add it.',
  'item.incomplete': 'A new item lacks a required field that the feed does not fill.',
  'reference.no_match': 'Nothing has the key that the row refers to.',
  'reference.several_matches': 'More than one item or lookup row has the key that the row refers to.',
  'reference.cycle': 'Following the references leads back to the row itself.',
  'table.constraint': 'A constraint or trigger of the table refused the row.',
  'table.changed_value': 'A trigger of the table stored another value than the plan has.',
  'table.unusable': 'The table no longer fits the definition.',
  'import.step_failed': 'A step kept failing and was given up.',
  'import.interrupted': 'The catalog or definition changed between two batches.',
  'import.not_permitted': 'Whoever approved the plan may no longer do so.',
} as const;
