import type { ImportView } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Facts } from '../ui/facts';
import { Time } from '../ui/time';
import { fileSize } from '../words/figures';
import { readingInWords } from '../words/reading';
import { Accounting } from './accounting';

const lines = (texts: string[] | undefined): ReactNode =>
  texts?.length && (
    <ul>
      {texts.map((text, place) => (
        <li key={place}>{text}</li>
      ))}
    </ul>
  );

export function FileTab({ view }: { view: ImportView }): ReactNode {
  const { reading, file, fileName, asOf, details } = view;
  return (
    <>
      <section className="card padded stack">
        <h2>How the file was read</h2>
        {reading && <p>{readingInWords(reading)}</p>}
        <Facts
          facts={[
            ['File', file && `${fileName}, ${fileSize(file.bytes)}`],
            ['True as of', <Time at={asOf} exact />],
            [
              'Columns',
              lines(Object.entries(reading?.columns ?? {}).map(([field, header]) => `${header} → ${field}`)),
            ],
            ['Columns not used', reading?.ignoredColumns.join(', ')],
            ['Columns not in this file', reading?.absentColumns.join(', ')],
            ['Sheets', reading?.sheets?.map(({ name }) => name).join(', ')],
            ['Sheets not read', reading?.ignoredSheets.join(', ')],
            ['Noticed', lines(reading?.notes)],
            ['Checks', lines(details?.checks)],
          ]}
        />
      </section>
      <Accounting view={view} />
    </>
  );
}
