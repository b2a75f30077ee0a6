import type { ImportView } from '@feedwright/client';
import { counted, figure, plannedParts } from '@feedwright/words';
import type { ReactNode } from 'react';
import { importAddress } from '../shell/addresses';
import { LinkButton } from '../ui/button';
import { Notice } from '../ui/notice';
import { timeWithZone } from '../ui/time';
import { OutdatedNotice } from './outdated-notice';

const KEYS_SHOWN_MAX = 30;

/** What to know before judging a plan, besides its holds. */
export function PlanNotes({ view }: { view: ImportView }): ReactNode {
  const { staleCount, details, batches } = view;
  const parts = plannedParts(view);
  const replacedEdits = parts.reduce((sum, part) => sum + part.details.replacedEdits, 0);
  const newLookupRows = parts.flatMap(({ catalog, details: { newLookupRows: found = [] } }) =>
    found.map((rows) => (catalog === view.catalog ? rows : { ...rows, field: `${catalog}.${rows.field}` })),
  );
  const hasBegun = batches.some(({ status }) => status === 'committed');
  return (
    <>
      {view.isOutdated && <OutdatedNotice id={view.id} />}
      {staleCount > 0 && !view.isOutdated && (
        <Notice tone="warn" title="This preview is new" announce>
          The catalog or the feed’s settings changed after the earlier preview was made, so{' '}
          {hasBegun ? 'the rest of it' : 'it'} was not applied. Below are the changes as they stand now. They
          need a fresh approval.
        </Notice>
      )}
      {view.effectiveAt && !view.isEarly && (
        <Notice tone="warn" title={`This was due on ${timeWithZone(view.effectiveAt)}`}>
          It was compared with the catalog again, and has no approval that covers the result. Once approved,
          it is applied at once.
        </Notice>
      )}
      {details?.repeats && (
        <Notice
          tone="info"
          title="This file has been sent before"
          actions={<LinkButton href={importAddress(details.repeats)}>Open that import</LinkButton>}
        >
          Its content is the same as that of an earlier import.
        </Notice>
      )}
      {newLookupRows.map(({ field, table, keys }) => (
        <Notice
          key={`${table} ${field}`}
          tone="info"
          title={`This would add ${counted(keys.length, 'row')} to ${table}, for ${field}`}
        >
          {keys.slice(0, KEYS_SHOWN_MAX).join(', ')}
          {keys.length > KEYS_SHOWN_MAX && (
            <details>
              <summary>{figure(keys.length - KEYS_SHOWN_MAX)} more</summary>
              {keys.slice(KEYS_SHOWN_MAX).join(', ')}
            </details>
          )}
        </Notice>
      ))}
      {replacedEdits > 0 && (
        <Notice
          tone="warn"
          title={`This would replace ${counted(replacedEdits, 'value')} that a person wrote`}
        >
          The supplier owns these fields. Each is marked among the changes.
        </Notice>
      )}
    </>
  );
}
