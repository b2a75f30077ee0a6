import type { ChosenItem, Correction, ImportView, PlannedChange } from '@feedwright/client';
import { createContext, useContext, useState } from 'react';

export type CellCorrection = Extract<Correction, { kind: 'cell' }>;

interface Unsent {
  leftOut: ChosenItem[];
  corrections: CellCorrection[];
}

/** What a person wants otherwise in a plan, and has not sent yet. */
export interface Amendments extends Unsent {
  view: ImportView;
  set: (next: Partial<Unsent>) => void;
}

export const NOTHING: Unsent = { leftOut: [], corrections: [] };

/** They outlast a reload, and a look at another page. */
export function useUnsentAmendments(view: ImportView): Amendments {
  const key = `feedwright.amendments.${view.id}`;
  const [unsent, setUnsent] = useState(
    (): Unsent => JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? NOTHING,
  );
  return {
    ...unsent,
    view,
    set(next) {
      setUnsent({ ...unsent, ...next });
      sessionStorage.setItem(key, JSON.stringify({ ...unsent, ...next }));
    },
  };
}

/** Empty unless the plan can still be changed, and by this person. */
export const AmendmentsContext = createContext<Amendments | undefined>(undefined);
export const useAmendments = (): Amendments | undefined => useContext(AmendmentsContext);

export const itemOf = ({ catalog }: ImportView, change: PlannedChange): ChosenItem => ({
  catalog: change.catalog ?? catalog,
  key: Object.values(change.key),
});

export const isSameItem = (one: ChosenItem, other: ChosenItem): boolean =>
  one.catalog === other.catalog && JSON.stringify(one.key) === JSON.stringify(other.key);
