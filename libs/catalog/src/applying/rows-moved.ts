/** A row no longer holds what the plan found in it. */
export class RowsMoved extends Error {}
