import './file-drop.css';
import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { DropZone, Text, type DropZoneProps } from 'react-aria-components/DropZone';
import { FileTrigger } from 'react-aria-components/FileTrigger';
import { Button } from './button';
import { Progress } from './progress';

interface Props {
  label: string;
  /** Also for what is dropped while a file is on its way. */
  onFile: (file: File) => void;
  allowsMultiple?: boolean;
  /** How much has been sent, while a file is on its way. */
  sentFraction: number | undefined;
}

export function FileDrop({ label, onFile, allowsMultiple, sentFraction }: Props): ReactNode {
  const take = (files: File[]): void =>
    files.slice(0, allowsMultiple ? undefined : 1).forEach((file) => onFile(file));
  const onDrop: DropZoneProps['onDrop'] = ({ items }) =>
    void Promise.all(items.flatMap((item) => (item.kind === 'file' ? item.getFile() : []))).then(take);

  if (sentFraction !== undefined) {
    const isSent = sentFraction === 1;
    return (
      <DropZone className="file-drop busy" aria-label={label} onDrop={onDrop}>
        <Progress
          label={isSent ? 'Opening the file' : 'Sending the file'}
          fraction={isSent ? null : sentFraction}
        />
      </DropZone>
    );
  }
  return (
    <DropZone className="file-drop" onDrop={onDrop}>
      <span className="state-icon">
        <FileUp />
      </span>
      <Text slot="label" elementType="strong">
        {label}
      </Text>
      <p className="muted">Excel, CSV, XML or JSON, plain or zipped.</p>
      <FileTrigger allowsMultiple={allowsMultiple} onSelect={(files) => take([...(files ?? [])])}>
        <Button>Choose a file</Button>
      </FileTrigger>
    </DropZone>
  );
}
