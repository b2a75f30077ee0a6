/** What narrows or sorts the list of changes. Each is dropped when another list is chosen. */
export const NO_LIST_FILTERS = {
  group: undefined,
  field: undefined,
  hold: undefined,
  bin: undefined,
  sort: undefined,
};
