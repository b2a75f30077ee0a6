import type { Client } from '@feedwright/client';
import { useEffect, useRef, useState } from 'react';
import { useSession } from '../session/session';

type Change<Work> = (present: Work | undefined) => Work | undefined;

interface Keeping {
  /** A chosen file cannot be stored, so such work is kept in memory. */
  hasFile?: boolean;
}

const workBySession = new WeakMap<Client, Map<string, unknown>>();

/** Work that outlasts a visit to another page, if it has a name, and a reload too, unless it has a file. */
export function useUnsaved<Work>(
  name: string | undefined,
  { hasFile = false }: Keeping = {},
): [Work | undefined, (change: Change<Work>) => void] {
  const { api } = useSession();
  const key = name && `feedwright.unsaved.${name}`;
  const [work, setWork] = useState((): Work | undefined => {
    if (!key) return undefined;
    // One name is only ever used for one type.
    const kept = hasFile
      ? workBySession.get(api)?.get(key)
      : JSON.parse(sessionStorage.getItem(key) ?? 'null');
    return (kept ?? undefined) as Work | undefined;
  });
  const latest = useRef(work);
  // Closing the tab loses any work, and a page cannot tell that from a reload.
  const isUnsaved = work !== undefined;
  useEffect(() => {
    const ask = (event: Event): void => (isUnsaved ? event.preventDefault() : undefined);
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [isUnsaved]);

  // Not in an effect: saving ends the work and leaves the page in one go.
  function update(change: Change<Work>): void {
    latest.current = change(latest.current);
    setWork(latest.current);
    if (!key) return;
    if (hasFile) workBySession.set(api, new Map(workBySession.get(api)).set(key, latest.current));
    else sessionStorage.setItem(key, JSON.stringify(latest.current ?? null));
  }
  return [work, update];
}
