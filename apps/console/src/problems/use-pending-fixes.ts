import type { Correction, ImportView } from '@feedwright/client';
import { useState } from 'react';
import { useMay } from '../session/session';

export interface Fix {
  correction: Correction;
  /** Also save it in the feed's value map. */
  remember?: boolean;
  /** The correction is one that the import has, at this place in its list, and is to be taken back. */
  withdraws?: number;
}

export interface PendingFixes {
  fixes: Fix[];
  set: (fixes: Fix[]) => void;
}

/** Corrections that are not sent yet. They outlast a reload, and a look at another page. */
export function usePendingFixes(importId: string): PendingFixes {
  const key = `feedwright.fixes.${importId}`;
  const [fixes, setFixes] = useState((): Fix[] => JSON.parse(sessionStorage.getItem(key) ?? '[]'));
  return {
    fixes,
    set(next) {
      setFixes(next);
      sessionStorage.setItem(key, JSON.stringify(next));
    },
  };
}

export const newCorrections = (fixes: Fix[]): Correction[] =>
  fixes.flatMap(({ correction, withdraws }) => (withdraws === undefined ? correction : []));

export const withdrawnPlaces = (fixes: Fix[]): number[] => fixes.flatMap(({ withdraws }) => withdraws ?? []);

export const useMayCorrect = ({ kind, work, status }: ImportView): boolean =>
  useMay('decide') && kind === 'file' && work === null && status !== 'superseded';
