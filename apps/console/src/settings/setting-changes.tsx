import type { SettingChange } from '@feedwright/client';
import type { ReactNode } from 'react';
import { placeInWords, settingInWords } from '../words/settings';

export function SettingChanges({ changes }: { changes: SettingChange[] }): ReactNode {
  return (
    <ul className="setting-changes">
      {changes.map((change, place) => (
        <li key={place}>
          <Change {...change} />
        </li>
      ))}
    </ul>
  );
}

function Change({ path, old, new: now }: SettingChange): ReactNode {
  if (path.join() === 'enabled') return <ins>{now === false ? 'Paused' : 'Resumed'}</ins>;
  return (
    <>
      <span className="muted">{placeInWords(path)}:</span>{' '}
      {old !== undefined && <del>{settingInWords(path.at(-1), old)}</del>}{' '}
      {now === undefined ? (
        <i className="muted">taken out</i>
      ) : (
        <ins>{settingInWords(path.at(-1), now) || 'added'}</ins>
      )}
    </>
  );
}
