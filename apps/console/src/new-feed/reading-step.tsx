import type { Draft, FileSettings } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Failure } from '../ui/states';
import { Table } from '../ui/table';
import { readingInWords } from '../words/reading';
import { ReadingSettings } from './reading-settings';
import { columnsOf } from './sample';
import { Step, StepFooter } from './step';

const SHOWN_ROWS = 8;

interface Props {
  file: File;
  settings: FileSettings;
  draft: Draft;
  sampling: { sentFraction: number | undefined; error: Error | null };
  onReread: (settings: FileSettings) => void;
  onSettings: (settings: FileSettings) => void;
  onBack: () => void;
  onNext: () => void;
}

export function ReadingStep({ file, draft, sampling, onBack, onNext, ...settings }: Props): ReactNode {
  const columns = columnsOf(draft);
  const isReading = sampling.sentFraction !== undefined;
  return (
    <Step name="Reading" title={`Does ${file.name} look right?`} about={readingInWords(draft.sample)}>
      <ReadingSettings draft={draft} {...settings} />
      <Failure error={sampling.error} title="The file cannot be read that way" />
      <div className="card divided paged" aria-busy={isReading}>
        <Table label="The first rows" headings={columns.map(({ label }) => label)}>
          {draft.sample.rows.slice(0, SHOWN_ROWS).map((cells, row) => (
            <tr key={row}>
              {columns.map(({ letter }, index) => (
                <td key={letter} className="clipped">
                  <bdi>{cells[index]}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
      <StepFooter isPending={isReading} onBack={onBack} onNext={onNext} />
    </Step>
  );
}
