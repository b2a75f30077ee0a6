import type { Difference, ImportView } from '@feedwright/client';
import type { ReactNode } from 'react';
import { usePages } from '../api/queries';
import { ItemLink } from '../catalog/item-link';
import { Paged, Table } from '../ui/table';
import { Value } from '../ui/value';

const PRESENCE: Record<NonNullable<Difference['presence']>, Difference['fields'][number]> = {
  'row-missing': { field: 'In the catalog', expected: 'Yes', found: 'No' },
  'should-be-active': { field: 'On sale', expected: 'Yes', found: 'No' },
  'should-be-deleted': { field: 'Row', expected: 'Deleted', found: 'Present' },
  'should-be-inactive': { field: 'On sale', expected: 'No', found: 'Yes' },
};

export function DifferencesTable({
  view: { id, catalog, supplier, position },
}: {
  view: ImportView;
}): ReactNode {
  const differences = usePages('GET /v1/imports/{id}/differences', { id }, { version: position });
  return (
    <div className="card divided">
      <Paged query={differences} what="the differences" empty={null}>
        {(items) => (
          <Table label="Differences" headings={['Item', 'Field', 'Should be', 'Is']}>
            {items.flatMap(({ catalog: ofPart, key, presence, fields }, place) =>
              [...(presence ? [PRESENCE[presence]] : []), ...fields].map(({ field, expected, found }) => (
                <tr key={`${place} ${field}`}>
                  <th scope="row">
                    {ofPart && <span className="muted">{ofPart} </span>}
                    <ItemLink item={{ catalog: ofPart ?? catalog, supplier, key }} />
                  </th>
                  <td className="muted">{field}</td>
                  <td>
                    <Value of={expected} />
                  </td>
                  <td>
                    <Value of={found} />
                  </td>
                </tr>
              )),
            )}
          </Table>
        )}
      </Paged>
    </div>
  );
}
