import type { Client, ImportView } from '@feedwright/client';
import { renderPreview } from '../render/import';
import { GROUPS } from '../render/plan';
import type { Terminal } from '../terminal/terminal';
import type { Line } from '../terminal/text';

const SAMPLES_PER_GROUP = 3;

/** The preview with a few items of each group. Under `--json` nobody would see it, so nothing is fetched. */
export async function loadPreview(api: Client, view: ImportView, { json }: Terminal): Promise<Line[]> {
  if (json) return [];
  const samples = await Promise.all(
    GROUPS.filter((group) => view.details?.groups[group]).map(async (group) => {
      const { items } = await api.call('GET /v1/imports/{id}/changes', {
        id: view.id,
        group,
        limit: SAMPLES_PER_GROUP,
      });
      return [group, items] as const;
    }),
  );
  return renderPreview(view, Object.fromEntries(samples));
}
