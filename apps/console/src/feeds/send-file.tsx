import type { ImportView } from '@feedwright/client';
import { counted } from '@feedwright/words';
import { useRef, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { sendFile, useUpload } from '../api/upload';
import { importAddress, openImport } from '../shell/addresses';
import { FileDrop } from '../ui/file-drop';
import { Notice } from '../ui/notice';
import { Failure } from '../ui/states';

type Outcome = { name: string } & ({ view: ImportView } | { error: Error });

/** Files are sent in the order in which they are dropped. One alone opens its import, and several are listed. */
export function SendFile({ feed }: { feed: string }): ReactNode {
  const queue = useRef<File[]>([]);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [waiting, setWaiting] = useState(0);
  const { send, sentFraction } = useUpload(
    async (api) => {
      const done: Outcome[] = [];
      for (let file; (file = queue.current.shift()); setOutcomes([...done])) {
        const { name } = file;
        setWaiting(queue.current.length);
        done.push(
          await sendFile(api, feed, file).then(
            (view) => ({ name, view }),
            (error: Error) => ({ name, error }),
          ),
        );
      }
      return done;
    },
    ([only, ...others]) => only && 'view' in only && others.length === 0 && openImport(only.view),
  );

  function take(file: File): void {
    setWaiting(queue.current.push(file));
    send(undefined);
  }

  return (
    <div className="stack">
      <FileDrop label="Drop the latest file here" onFile={take} allowsMultiple sentFraction={sentFraction} />
      {waiting > 0 && sentFraction !== undefined && (
        <p role="status">{counted(waiting, 'more file is', 'more files are')} waiting.</p>
      )}
      {outcomes.map((outcome, place) =>
        'error' in outcome ? (
          <Failure key={place} error={outcome.error} title={`${outcome.name} was not received`} />
        ) : (
          outcomes.length > 1 && (
            <Notice key={place} tone="good" title={`${outcome.name} was received`} announce>
              <Link href={importAddress(outcome.view.id)}>Open its import</Link>
            </Notice>
          )
        ),
      )}
    </div>
  );
}
