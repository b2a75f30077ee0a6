import type { AnswerOf, CatalogDefinition } from '@feedwright/client';
import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMay } from '../session/session';
import type { ItemName } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Table } from '../ui/table';
import { Value, valueText } from '../ui/value';
import { fieldsBesideKey, OWNER_WORDS } from '../words/fields';
import { ProposeButton } from './propose-button';
import { EditDialog } from './edit-dialog';

interface Props {
  name: ItemName;
  item: AnswerOf<'GET /v1/catalogs/{catalog}/item'>;
  definition: CatalogDefinition;
}

export function ItemFields({ name, item: { values, overrides }, definition }: Props): ReactNode {
  const mayDecide = useMay('decide');
  const [edited, setEdited] = useState<string>();
  return (
    <div className="card divided">
      <Table
        stacks
        label="Values"
        headings={['Field', 'Value', 'Source', { label: 'Actions', unseen: true }]}
      >
        {fieldsBesideKey(definition).map(([field, { owner }]) => {
          const override =
            owner === 'shared' ? overrides.find((candidate) => candidate.field === field) : undefined;
          return (
            <tr key={field}>
              <th scope="row">{field}</th>
              <td className="roomy">
                <Value of={values[field]} />
              </td>
              <td className="roomy muted whole-line">
                {override ? (
                  <>
                    <Badge tone="info" label="Edited" /> The supplier {override.supplierChanged && 'now '}says{' '}
                    <Value of={override.supplierValue} />
                  </>
                ) : (
                  OWNER_WORDS[owner]
                )}
              </td>
              <td className="numeric">
                {mayDecide && override && (
                  <ProposeButton clear={{ ...name, field }} label="Take the supplier’s" />
                )}
                {mayDecide && owner !== 'supplier' && (
                  <Button variant="quiet" aria-label={`Edit ${field}`} onPress={() => setEdited(field)}>
                    Edit <Pencil />
                  </Button>
                )}
              </td>
            </tr>
          );
        })}
      </Table>
      {edited && (
        <EditDialog
          name={name}
          field={edited}
          description={definition.fields[edited]?.description}
          current={valueText(values[edited] ?? '')}
          onClose={() => setEdited(undefined)}
        />
      )}
    </div>
  );
}
