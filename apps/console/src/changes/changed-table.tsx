import type { AnswerOf, ChangeKind, FieldChange, ImportView } from '@feedwright/client';
import { asideInWords, hasWritten } from '@feedwright/words';
import type { ReactNode } from 'react';
import { ItemLink } from '../catalog/item-link';
import { useCatalog } from '../catalog/use-catalog';
import { Badge } from '../ui/badge';
import { Table } from '../ui/table';
import { shortPlace } from '../words/rows';
import { ChangeActions, useActionsHeading } from './change-actions';
import { FieldChangeCells, saleChange } from './field-change-cells';

export const NO_FIELDS: Partial<Record<ChangeKind, string>> = {
  missing: 'Not in the file, but stays on sale for now.',
  rejected: 'Stays as it is. Problems says why.',
};

interface Props {
  view: ImportView;
  changes: AnswerOf<'GET /v1/imports/{id}/changes'>['items'];
  /** The one field to show. */
  only: string | undefined;
}

/** A line for each field, with the old and the new value side by side. */
export function ChangedTable({ view, changes, only }: Props): ReactNode {
  const { catalog, supplier } = view;
  const definition = useCatalog(catalog);
  const sides = hasWritten(view) ? ['Before', 'New'] : ['In the catalog', 'New'];
  const headings = [
    'Item',
    { label: 'Row', numeric: true },
    'Field',
    ...sides,
    { label: 'Effect', numeric: true },
    ...useActionsHeading(),
  ];
  return (
    <Table stacks label="Changes" headings={headings}>
      {changes.flatMap((planned, place) => {
        const { key, label, row, sheet, kind, deleted, aside, renamedFrom, fields } = planned;
        const storedKey = hasWritten(view) ? key : (renamedFrom ?? key);
        const shown = (deleted ? [] : [...saleChange(kind), ...fields]).filter(
          ({ field }) => field === (only ?? field),
        );
        const lines: (FieldChange | undefined)[] = shown.length > 0 ? shown : [undefined];
        return lines.map((change, line) => (
          <tr key={`${place} ${line}`} className={line > 0 ? 'continued' : undefined}>
            {line === 0 && (
              <>
                <th scope="row" rowSpan={lines.length} className="clipped">
                  <ItemLink item={{ catalog, supplier, key: Object.values(storedKey) }} />{' '}
                  {label && (
                    <bdi className="item-label muted" title={label}>
                      {label}
                    </bdi>
                  )}{' '}
                  {aside && <span className="aside-reason muted small">{asideInWords(aside)}</span>}
                </th>
                <td rowSpan={lines.length} className="numeric muted dispensable">
                  {shortPlace({ row, sheet })}
                </td>
              </>
            )}
            {change ? (
              <FieldChangeCells change={change} definition={definition} />
            ) : (
              <td colSpan={4} className="muted">
                {deleted ? <Badge tone="warn" label="Deleted" /> : NO_FIELDS[kind]}
              </td>
            )}
            {line === 0 && <ChangeActions change={planned} field={only} rowSpan={lines.length} />}
          </tr>
        ));
      })}
    </Table>
  );
}
