import './file-drop.css';
import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { DropZone, Text } from 'react-aria-components/DropZone';
import { FileTrigger } from 'react-aria-components/FileTrigger';
import { Button } from './button';
import { Progress } from './progress';

interface Props {
  label: string;
  onFile: (file: File) => void;
  /** How much has been sent, while a file is on its way. */
  sentFraction: number | undefined;
}

export function FileDrop({ label, onFile, sentFraction }: Props): ReactNode {
  if (sentFraction !== undefined) {
    const isSent = sentFraction === 1;
    return (
      <div className="file-drop busy">
        <Progress
          label={isSent ? 'Opening the file' : 'Sending the file'}
          fraction={isSent ? null : sentFraction}
        />
      </div>
    );
  }
  return (
    <DropZone
      className="file-drop"
      onDrop={({ items }) =>
        void items
          .find((item) => item.kind === 'file')
          ?.getFile()
          .then(onFile)
      }
    >
      <span className="state-icon">
        <FileUp />
      </span>
      <Text slot="label" elementType="strong">
        {label}
      </Text>
      <p className="muted">Excel, CSV, XML or JSON, plain or zipped.</p>
      <FileTrigger onSelect={(files) => files?.[0] && onFile(files[0])}>
        <Button>Choose a file</Button>
      </FileTrigger>
    </DropZone>
  );
}
