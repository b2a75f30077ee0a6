import type { Client, ImportView } from '@feedwright/client';
import { plannedParts } from '@feedwright/words';
import { fitsPreview } from '../render/families';
import { renderPreview } from '../render/import';
import { GROUPS, type Samples } from '../render/plan';
import type { Terminal } from '../terminal/terminal';
import type { Line } from '../terminal/text';

const SAMPLES_PER_GROUP = 3;
const FAMILIES_SHOWN = 5;

/** The preview with a few items of each group. Under `--json` nobody would see it, so nothing is fetched. */
export async function loadPreview(api: Client, view: ImportView, { json }: Terminal): Promise<Line[]> {
  if (json) return [];
  const { id } = view;
  const parts = plannedParts(view);
  const page =
    parts.length > 1
      ? await api.call('GET /v1/imports/{id}/families', { id, limit: FAMILIES_SHOWN })
      : undefined;
  const families = page?.items ?? [];
  const areAll = page?.next === null && families.every(fitsPreview);

  // The first families may hold none of the few deletions in a long plan, so each group still gets its samples.
  const samples: Record<string, Samples> = {};
  for (const { catalog, details } of areAll ? [] : parts) {
    const sampled = GROUPS.filter((group) => details.groups[group] > 0).map(async (group) => {
      const query = { id, catalog, group, limit: SAMPLES_PER_GROUP };
      return [group, (await api.call('GET /v1/imports/{id}/changes', query)).items] as const;
    });
    samples[catalog] = Object.fromEntries(await Promise.all(sampled));
  }
  return renderPreview(view, { samples, families, areAll });
}
