import { splitField, type CorrectedFile } from '@feedwright/contracts/corrections';
import { placeInWords } from '@feedwright/contracts/sheets';
import { adviceOn, quoted } from '@feedwright/words';
import { useState, type ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { useCatalog } from '../catalog/use-catalog';
import { useMay } from '../session/session';
import { Checkbox } from '../ui/checkbox';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { ValueField } from '../ui/value-field';
import { correctedValue } from './corrections';
import type { EditedCell } from './grid-cells';
import type { Fix } from './use-pending-fixes';

interface Props {
  /** The feed's own. */
  catalog: string;
  cell: EditedCell;
  file: CorrectedFile;
  onFix: (fixes: Fix[]) => void;
  onClose: () => void;
}

export function CorrectDialog({ catalog, cell, file, onFix, onClose }: Props): ReactNode {
  const { row, sheet, field, header, problem } = cell;
  const { field: own, catalog: part = catalog } = splitField(field);
  const catalogs = useAnswer('GET /v1/catalogs', {});
  const definition = useCatalog(part)?.fields[own];
  const from = cell.original.trim();
  const [value, setValue] = useState(correctedValue(file, cell) ?? cell.original);
  const [isForAll, setForAll] = useState(false);
  const [remember, setRemember] = useState(false);
  const mayRemember = useMay('administer') && from !== '';

  function submit(): void {
    const one: Fix = { correction: { kind: 'cell', sheet, row, field, value } };
    const all: Fix = { correction: { kind: 'alike', field, from, value }, remember };
    // An earlier correction of this very cell would otherwise win over "all alike".
    onFix(!isForAll ? [one] : file.ownValueAt(file.rowOf(cell), field) !== undefined ? [all, one] : [all]);
  }

  // A text box that turned into a choice would lose what was being typed.
  if (catalogs.isPending) return null;
  return (
    <Dialog title={`Correct ${placeInWords(cell)}`} submit="Correct" onSubmit={submit} onClose={onClose}>
      <Notice tone="bad" title={problem.message}>
        {adviceOn(problem)}
      </Notice>
      <ValueField
        field={definition}
        label={header}
        description="Write it as the supplier would. The file itself is never altered."
        value={value}
        onChange={setValue}
        multiline={/[\r\n]/.test(cell.original)}
      />
      <div className="stack tight">
        <Checkbox isSelected={isForAll} onChange={setForAll}>
          Fix every row that has {quoted(from)} in this column
        </Checkbox>
        {mayRemember && (
          <Checkbox isSelected={isForAll && remember} onChange={setRemember} isDisabled={!isForAll}>
            Remember this for the feed’s future files
          </Checkbox>
        )}
      </div>
    </Dialog>
  );
}
