import type { Client } from '@feedwright/client';
import { useEffect, useState, type Dispatch, type SetStateAction } from 'react';
import { useSession } from '../session/session';

const workBySession = new WeakMap<Client, Map<string, unknown>>();

/**
 * State that outlasts a visit to another page, for as long as `isUnsaved` holds. It may have a file in it,
 * which a reload would lose, so the browser asks first.
 */
export function useUnsaved<Work>(
  /** Without one, it ends with its component like any other state. */
  name: string | undefined,
  fresh: Work,
  isUnsaved: (work: Work) => boolean,
): [Work, Dispatch<SetStateAction<Work>>] {
  const { api } = useSession();
  // One name is only ever used for one type.
  const [work, setWork] = useState(
    () => (workBySession.get(api)?.get(name ?? '') as Work | undefined) ?? fresh,
  );
  const unsaved = isUnsaved(work) ? work : undefined;
  useEffect(() => {
    if (name)
      workBySession.set(api, (workBySession.get(api) ?? new Map<string, unknown>()).set(name, unsaved));
    const ask = (event: Event): void => unsaved && event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [api, name, unsaved]);
  return [work, setWork];
}
