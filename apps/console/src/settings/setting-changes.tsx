import type { SettingChange } from '@feedwright/client';
import type { ReactNode } from 'react';
import { placeInWords, settingInWords } from '../words/settings';

export function SettingChanges({ changes }: { changes: SettingChange[] }): ReactNode {
  return (
    <ul className="setting-changes">
      {changes.map(({ path, old, new: now }, place) => (
        <li key={place}>
          <span className="muted">{placeInWords(path)}:</span>{' '}
          {old !== undefined && <del>{settingInWords(path.at(-1), old)}</del>}{' '}
          {now === undefined ? (
            <i className="muted">taken out</i>
          ) : (
            <ins>{settingInWords(path.at(-1), now) || 'added'}</ins>
          )}
        </li>
      ))}
    </ul>
  );
}
