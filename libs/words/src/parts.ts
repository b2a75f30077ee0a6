import type { Counts, ImportView, PartDetails, PlannedChange } from '@feedwright/contracts';

/** What a plan does in one catalog. */
export interface PlannedPart {
  catalog: string;
  counts: Counts;
  details: PartDetails;
}

/** Each catalog of a plan, the import's own first. Empty for someone who may not see the details. */
export function plannedParts({ catalog, counts, parts = {}, details }: ImportView): PlannedPart[] {
  if (!details) return [];
  const others = Object.entries(parts).flatMap(([name, own]) => {
    const figures = details.parts?.[name];
    return figures ? { catalog: name, counts: own, details: figures } : [];
  });
  return [{ catalog, counts, details }, ...others];
}

/** Events call a deleted item deactivated. People must be told that its row goes. */
export const fateOf = ({
  kind,
  deleted,
  aside,
  renamedFrom,
}: Pick<PlannedChange, 'kind' | 'deleted' | 'aside' | 'renamedFrom'>):
  PlannedChange['kind'] | 'deleted' | 'set aside' | 'renamed' =>
  deleted
    ? 'deleted'
    : renamedFrom && kind === 'changed'
      ? 'renamed'
      : aside && kind === 'unchanged'
        ? 'set aside'
        : kind;
