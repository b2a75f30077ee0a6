import './timeline.css';
import type { ImportView } from '@feedwright/client';
import type { ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { Loaded } from '../ui/states';
import { Time } from '../ui/time';
import { eventInWords } from './event-words';

export function Timeline({ view: { id, position } }: { view: ImportView }): ReactNode {
  const timeline = useAnswer('GET /v1/imports/{id}/timeline', { id }, { version: position });
  return (
    <div className="card padded">
      <Loaded query={timeline} what="the timeline">
        {({ items }) => (
          <ol className="timeline">
            {items
              // Of a run of batches, the last one says it all.
              .filter(
                ({ event }, place) =>
                  event.type !== 'BatchCommitted' || items[place + 1]?.event.type !== event.type,
              )
              .map(({ id: key, at, event }) => {
                const [text, tone] = eventInWords(event);
                return (
                  <li key={key} data-tone={tone}>
                    <p>{text}</p>
                    <span className="muted small figures">
                      <Time at={at} exact />
                    </span>
                  </li>
                );
              })}
          </ol>
        )}
      </Loaded>
    </div>
  );
}
