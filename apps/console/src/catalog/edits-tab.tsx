import { CheckCheck, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../api/queries';
import { useMay } from '../session/session';
import { Badge } from '../ui/badge';
import { Empty } from '../ui/states';
import { Paged, Table } from '../ui/table';
import { Value } from '../ui/value';
import { ProposeButton } from './propose-button';
import { ItemLink } from './item-link';

/** All overrides, or the worklist: those whose supplier has sent another value since. */
export function EditsTab({
  catalog,
  onlySupplierChanged,
}: {
  catalog: string;
  onlySupplierChanged?: true;
}): ReactNode {
  const mayDecide = useMay('decide');
  const edits = usePages('GET /v1/catalogs/{catalog}/overrides', {
    catalog,
    supplierChanged: onlySupplierChanged,
  });
  const empty = onlySupplierChanged ? (
    <Empty icon={CheckCheck} title="Nothing to review">
      When a supplier changes a value that you edited by hand, your edit stays and the item is listed here.
    </Empty>
  ) : (
    <Empty icon={Pencil} title="No edits by hand">
      Open an item to edit one of its fields. No import overwrites such an edit.
    </Empty>
  );
  const headings = [
    'Item',
    'Supplier',
    'Field',
    'Your value',
    'The supplier’s value',
    { label: 'Action', unseen: true },
  ];
  return (
    <div className="card divided">
      <Paged query={edits} what="the edits" empty={empty}>
        {(items) => (
          <>
            {onlySupplierChanged && (
              <div className="toolbar row apart">
                <p className="muted">
                  The supplier has changed these values since you edited them. Yours still stand.
                </p>
                {mayDecide &&
                  [...new Set(items.map(({ supplier }) => supplier))].map((supplier) => (
                    <div key={supplier} className="row">
                      <ProposeButton keep={{ catalog, supplier }} label={`Keep all yours for ${supplier}`} />
                      <ProposeButton
                        clear={{ catalog, supplier, onlySupplierChanged }}
                        label={`Take all from ${supplier}`}
                      />
                    </div>
                  ))}
              </div>
            )}
            <Table stacks label="Edits" headings={headings}>
              {items.map(({ supplier, key, field, value, supplierValue, supplierChanged }, place) => {
                const item = { catalog, supplier, key: Object.values(key) };
                return (
                  <tr key={place}>
                    <th scope="row" className="clipped">
                      <ItemLink item={item} />
                    </th>
                    <td className="clipped muted">{supplier}</td>
                    <td className="muted">{field}</td>
                    <td className="roomy whole-line" data-label="Yours">
                      <Value of={value} />
                    </td>
                    <td className="roomy whole-line" data-label="The supplier’s">
                      <Value of={supplierValue} />{' '}
                      {supplierChanged && !onlySupplierChanged && <Badge tone="warn" label="Changed since" />}
                    </td>
                    <td className="numeric">
                      {mayDecide && supplierChanged && (
                        <ProposeButton keep={{ ...item, field }} label="Keep yours" />
                      )}
                      {mayDecide && <ProposeButton clear={{ ...item, field }} label="Take the supplier’s" />}
                    </td>
                  </tr>
                );
              })}
            </Table>
          </>
        )}
      </Paged>
    </div>
  );
}
