import type { ImportView, PlannedChange } from '@feedwright/client';
import { hasWritten, keyInWords } from '@feedwright/words';
import type { ReactNode } from 'react';
import { ItemLink } from '../catalog/item-link';
import { useCatalog } from '../catalog/use-catalog';
import { Table } from '../ui/table';
import { Value } from '../ui/value';
import { isNumeric } from '../words/fields';
import { shortPlace } from '../words/rows';
import { ChangeActions, useActionsHeading } from './change-actions';

/** New items have no old values, so each takes one line, as in the file. */
export function AddedTable({ view, changes }: { view: ImportView; changes: PlannedChange[] }): ReactNode {
  const { catalog, supplier } = view;
  const definition = useCatalog(catalog);
  const names = new Set(changes.flatMap(({ fields }) => fields.map(({ field }) => field)));
  const columns = [...names].map((label) => ({ label, numeric: isNumeric(definition?.fields[label]) }));
  const actions = useActionsHeading();
  return (
    <Table label="Added items" headings={['Item', ...actions, { label: 'Row', numeric: true }, ...columns]}>
      {changes.map((change, place) => {
        const { key, row, sheet, fields } = change;
        return (
          <tr key={place}>
            <th scope="row" className="clipped">
              {hasWritten(view) ? (
                <ItemLink item={{ catalog, supplier, key: Object.values(key) }} />
              ) : (
                <Value of={keyInWords(key)} />
              )}
            </th>
            <ChangeActions change={change} />
            <td className="numeric muted">{shortPlace({ row, sheet })}</td>
            {columns.map(({ label, numeric }) => {
              const value = fields.find(({ field }) => field === label)?.new;
              return (
                <td key={label} className={numeric ? 'numeric' : 'clipped'} title={value ?? undefined}>
                  <Value of={value} />
                </td>
              );
            })}
          </tr>
        );
      })}
    </Table>
  );
}
