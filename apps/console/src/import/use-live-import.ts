import type { ImportProgress, ImportView } from '@feedwright/client';
import { focusManager, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import { LIVE, useAnswer } from '../api/queries';
import { useSession } from '../session/session';

const RECONNECT_MS = 2_000;

interface LiveImport {
  query: UseQueryResult<ImportView>;
  /** Fresher than the view's own. */
  work: ImportProgress['work'];
  isCutOff: boolean;
}

/** An import that keeps itself up to date until it has ended. */
export function useLiveImport(id: string): LiveImport {
  const { api } = useSession();
  const query = useAnswer('GET /v1/imports/{id}', { id });
  const view = query.data;
  // No event of its own tells a waiting import that the catalog has changed.
  useAnswer('GET /v1/imports/{id}', { id }, { ...LIVE, enabled: view?.status === 'planned' });
  const [progress, setProgress] = useState<ImportProgress>();
  const [isCutOff, setCutOff] = useState(false);

  // A browser has six connections to a server, and hidden tabs must not use them up.
  const isVisible = useSyncExternalStore(focusManager.subscribe, () => focusManager.isFocused());
  const mayMove =
    view !== undefined &&
    (view.work !== null || ['planned', 'scheduled'].includes(view.status) || view.waitsFor !== undefined);
  const receive = useEffectEvent((next: ImportProgress) => {
    setProgress(next);
    setCutOff(false);
    if (next.position !== view?.position || next.status !== view.status || next.waitsFor !== view.waitsFor)
      void query.refetch();
  });

  useEffect(() => {
    if (!mayMove || !isVisible) return undefined;
    const leaving = new AbortController();
    const { signal } = leaving;
    void (async () => {
      while (!signal.aborted) {
        try {
          for await (const next of api.watch(id, { signal })) receive(next);
        } catch {
          setCutOff(!signal.aborted);
        }
        await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
      }
    })();
    return () => leaving.abort();
  }, [api, id, mayMove, isVisible]);

  const fresher = progress?.position === view?.position ? progress : view;
  return { query, work: fresher?.work ?? null, isCutOff };
}
