import type { Draft } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Table } from '../ui/table';
import { listed } from '../words/figures';

/** The catalogs that a draft divides the file into. */
export function FamilyTable({ draft }: { draft: Draft }): ReactNode {
  return (
    <div className="card divided">
      <Table stacks label="Catalogs" headings={['Catalog', 'Identified by', 'Other fields']}>
        {Object.entries(draft.definition.catalogs).map(([name, { key, fields }]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td data-label="Identified by">{listed(key)}</td>
            <td className="muted whole-line">
              {Object.keys(fields)
                .filter((field) => !key.includes(field))
                .join(', ')}
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
