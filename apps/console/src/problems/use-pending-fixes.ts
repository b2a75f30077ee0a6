import type { Correction } from '@feedwright/client';
import { useState } from 'react';

export interface Fix {
  correction: Correction;
  /** Also save it in the feed's value map. */
  remember?: boolean;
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
