import type { ImportEntryView } from '@feedwright/contracts';
import { counted } from '@feedwright/words';
import { moment, table, toned, type Line } from '../terminal/text';

/** A server releases an import within seconds of its time. */
const RELEASE_MS_USUAL = 5_000;

export function renderScheduled(imports: ImportEntryView[]): Line[] {
  if (imports.length === 0) return [];
  const overdue = imports.filter(
    ({ asOf, paused }) => !paused && Date.now() - Date.parse(asOf) > RELEASE_MS_USUAL,
  );
  return [
    toned('strong', 'Scheduled:'),
    ...table(
      ['ID', 'EFFECTIVE', 'FEED', 'APPROVED BY', 'FILE'],
      imports.map(({ id, asOf, feed, approvedBy, fileName, paused }) => [
        id,
        moment(asOf),
        `${feed}${paused ? ' (paused)' : ''}`,
        approvedBy?.name ?? '',
        fileName ?? '',
      ]),
    ),
    ...(overdue.length > 0
      ? [
          toned(
            'warning',
            `Overdue: ${counted(overdue.length, 'import')}. Start "feedwright serve", or run "feedwright retry ${overdue[0]?.id}".`,
          ),
        ]
      : []),
  ];
}
