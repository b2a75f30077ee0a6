import type { ImportView, ProblemGroup, ProblemRow } from '@feedwright/client';
import { CorrectedFile } from '@feedwright/contracts/corrections';
import { counted } from '@feedwright/words';
import { EyeOff } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Selection } from 'react-aria-components/Table';
import { usePages } from '../api/queries';
import { Button } from '../ui/button';
import { Failure, Loaded } from '../ui/states';
import { CorrectDialog } from './correct-dialog';
import { CorrectRowDialog, isMisshapen } from './correct-row-dialog';
import { ExcludeDialog } from './exclude-dialog';
import { EditingContext, isCorrected, type EditedCell } from './grid-cells';
import { idOf, layOut } from './grid-layout';
import { ProblemGrid } from './problem-grid';
import { newCorrections, withdrawnPlaces, type Fix, type PendingFixes } from './use-pending-fixes';

interface Props {
  view: ImportView;
  group: ProblemGroup;
  /** Without it, the rows can only be read. */
  pending: PendingFixes | undefined;
}

/** The rows that share one cause, and the ways to mend them. */
export function CauseRows({ view, group: { first, count }, pending }: Props): ReactNode {
  const cause = { id: view.id, code: first.code, field: first.field ?? undefined };
  const query = usePages('GET /v1/imports/{id}/problems', { ...cause, limit: 50 }, { version: view.plan });
  const grid = useMemo(() => layOut(query.data ?? [], view.reading), [query.data, view.reading]);
  const [selection, setSelection] = useState<Selection>(new Set());
  const [edited, setEdited] = useState<EditedCell>();
  const [isExcluding, setExcluding] = useState(false);

  const { reading } = view;
  const [added, withdrawn] = [newCorrections(pending?.fixes ?? []), withdrawnPlaces(pending?.fixes ?? [])];
  const checked = view.corrections.filter((_, at) => !withdrawn.includes(at + 1));
  const file = new CorrectedFile([...checked, ...added], reading?.sheets);
  const unsent = new CorrectedFile(added, reading?.sheets);
  const isMended = (problem: ProblemRow): boolean => isCorrected(unsent, problem, grid);
  const selectedRows =
    selection === 'all'
      ? 'all'
      : grid.rows.filter((problem) => selection.has(idOf(problem)) && problem.row !== null);
  const selectedCount =
    selectedRows === 'all' ? count - grid.rows.filter(isMended).length : selectedRows.length;

  function add(fixes: Fix[]): void {
    pending?.set([...pending.fixes, ...fixes]);
    setEdited(undefined);
    setExcluding(false);
  }

  return (
    <Loaded query={query} what="the rows">
      {() => (
        <EditingContext value={{ file, unsent, grid, edit: pending && setEdited }}>
          {pending && (
            <div className="toolbar row apart">
              <p className="muted small">
                Click a cell to correct it, or move with the arrow keys and press Enter.
              </p>
              <Button icon={EyeOff} isDisabled={selectedCount === 0} onPress={() => setExcluding(true)}>
                Leave out {selectedCount > 0 ? counted(selectedCount, 'row') : 'rows'}
              </Button>
            </div>
          )}
          <ProblemGrid
            grid={grid}
            selection={pending && selection}
            onSelect={setSelection}
            onNearEnd={() =>
              query.hasNextPage && !query.error && void query.fetchNextPage({ cancelRefetch: false })
            }
          />
          <Failure error={query.error} title="Could not load more rows" />
          {edited &&
            reading &&
            (isMisshapen(edited.problem) ? (
              <CorrectRowDialog
                cell={edited}
                reading={reading}
                file={file}
                onFix={add}
                onClose={() => setEdited(undefined)}
              />
            ) : (
              <CorrectDialog
                catalog={view.catalog}
                cell={edited}
                file={file}
                onFix={add}
                onClose={() => setEdited(undefined)}
              />
            ))}
          {isExcluding && (
            <ExcludeDialog
              cause={cause}
              rows={selectedRows}
              count={selectedCount}
              isMended={isMended}
              onFix={(fixes) => {
                add(fixes);
                setSelection(new Set());
              }}
              onClose={() => setExcluding(false)}
            />
          )}
        </EditingContext>
      )}
    </Loaded>
  );
}
