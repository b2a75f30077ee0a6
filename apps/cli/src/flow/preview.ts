import type { Client, ImportView } from '@feedwright/client';
import { renderPreview } from '../render/import';
import { GROUPS, type Samples } from '../render/plan';
import type { Terminal } from '../terminal/terminal';
import type { Line } from '../terminal/text';

const SAMPLES_PER_GROUP = 3;

/** The preview with a few items of each group. Under `--json` nobody would see it, so nothing is fetched. */
export async function loadPreview(api: Client, view: ImportView, { json }: Terminal): Promise<Line[]> {
  if (json) return [];
  const samples: Record<string, Samples> = {};
  const { details } = view;
  for (const [catalog, { groups }] of Object.entries(
    details ? { [view.catalog]: details, ...details.parts } : {},
  )) {
    const sampled = GROUPS.filter((group) => groups[group] > 0).map(async (group) => {
      const query = { id: view.id, catalog, group, limit: SAMPLES_PER_GROUP };
      return [group, (await api.call('GET /v1/imports/{id}/changes', query)).items] as const;
    });
    samples[catalog] = Object.fromEntries(await Promise.all(sampled));
  }
  return renderPreview(view, samples);
}
