import type { ReactNode } from 'react';
import { Notice } from '../ui/notice';
import { readingInWords } from '../words/reading';
import { useEditor } from './editor';
import { FirstRows, ReadingSettings } from './reading-settings';
import type { StoredFile } from './use-stored-file';

/** How a saved feed reads its files, with the first rows of one of them. */
export function StoredReading({
  stored: { file, draft, error, isStale },
}: {
  stored: StoredFile;
}): ReactNode {
  const { root } = useEditor();
  return (
    <>
      <ReadingSettings file={root.at('feed').at('file')} sample={draft?.sample} />
      {error && !draft && (
        <Notice tone="warn" title={`${file?.name} cannot be shown`}>
          {error.message}
        </Notice>
      )}
      {draft && (
        <>
          <p className="muted">
            {error ? `These settings do not fit ${file?.name}. Without them` : file?.name}:{' '}
            {readingInWords(draft.sample)}
          </p>
          <FirstRows draft={draft} isStale={isStale} />
        </>
      )}
    </>
  );
}
