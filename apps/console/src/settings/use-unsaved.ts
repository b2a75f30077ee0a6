import type { Client } from '@feedwright/client';
import { useEffect, useRef, useState } from 'react';
import { useSession } from '../session/session';

const workBySession = new WeakMap<Client, Map<string | undefined, unknown>>();

type Change<Work> = (present: Work | undefined) => Work | undefined;

/**
 * Work that outlasts a visit to another page, if it has a name. It may have a file in it, which a reload
 * would lose, so the browser asks first.
 */
export function useUnsaved<Work>(
  name: string | undefined,
): [Work | undefined, (change: Change<Work>) => void] {
  const { api } = useSession();
  // One name is only ever used for one type.
  const [work, setWork] = useState(workBySession.get(api)?.get(name) as Work | undefined);
  const latest = useRef(work);
  const isUnsaved = work !== undefined;
  useEffect(() => {
    const ask = (event: Event): void => (isUnsaved ? event.preventDefault() : undefined);
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [isUnsaved]);

  // Not in an effect: saving ends the work and leaves the page in one go.
  function update(change: Change<Work>): void {
    latest.current = change(latest.current);
    if (name) workBySession.set(api, new Map(workBySession.get(api)).set(name, latest.current));
    setWork(latest.current);
  }
  return [work, update];
}
