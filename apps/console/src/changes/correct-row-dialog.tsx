import { placeInWords } from '@feedwright/contracts/sheets';
import { useState, type ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { TextField } from '../ui/text-field';
import type { Amendments, CellCorrection } from './amendments';

interface Props {
  name: string;
  place: { row: number; sheet?: string };
  amendments: Amendments;
  onClose: () => void;
}

/** It shows the file's own cells, so a computed price is corrected in what it is computed from. */
export function CorrectRowDialog({ name, place, amendments, onClose }: Props): ReactNode {
  const { view, corrections, set } = amendments;
  const isHere = ({ row, sheet }: CellCorrection): boolean => row === place.row && sheet === place.sheet;
  const cells = useAnswer('GET /v1/imports/{id}/row', { id: view.id, ...place });
  const [typed, setTyped] = useState(() =>
    Object.fromEntries(corrections.filter(isHere).map(({ field, value }) => [field, value])),
  );

  function submit(): void {
    const own = (cells.data?.items ?? []).flatMap(({ field, value: before }): CellCorrection[] => {
      const value = typed[field] ?? before;
      return value === before ? [] : [{ kind: 'cell', ...place, field, value }];
    });
    set({ corrections: [...corrections.filter((fix) => !isHere(fix)), ...own] });
    onClose();
  }

  return (
    <Dialog title={`Correct ${name}`} submit="Correct" onSubmit={submit} onClose={onClose}>
      <p>
        This is {placeInWords(place)}. Write values as the supplier would. The file itself is never altered.
      </p>
      <Loaded query={cells} what="the row">
        {({ items }) =>
          items.map(({ field, header, value }) => (
            <TextField
              key={field}
              label={
                items.some((other) => other.header === header && other.field !== field)
                  ? `${header}, for ${field}`
                  : header
              }
              value={typed[field] ?? value}
              onChange={(text) => setTyped({ ...typed, [field]: text })}
              multiline={/[\r\n]/.test(value)}
            />
          ))
        }
      </Loaded>
    </Dialog>
  );
}
