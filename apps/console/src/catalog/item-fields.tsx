import type { AnswerOf, CatalogDefinition } from '@feedwright/client';
import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { useMay } from '../session/session';
import { OwnerRemedy } from '../settings/remedies';
import type { ItemName } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Table } from '../ui/table';
import { Time } from '../ui/time';
import { Value, valueText } from '../ui/value';
import { fieldsBesideKey, OWNER_WORDS } from '../words/fields';
import { ProposeButton } from './propose-button';
import { EditDialog } from './edit-dialog';
import { EntryOrigin } from './entry-origin';

interface Props {
  name: ItemName;
  item: AnswerOf<'GET /v1/catalogs/{catalog}/item'>;
  definition: CatalogDefinition;
}

export function ItemFields({ name, item: { values, overrides }, definition }: Props): ReactNode {
  const mayDecide = useMay('decide');
  const [edited, setEdited] = useState<string>();
  const origins = useAnswer('GET /v1/catalogs/{catalog}/history', { ...name, current: true }).data?.items;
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
          const origin = origins?.find(({ fields }) => fields.some((change) => change.field === field));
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
                {origin && (
                  <div className="small">
                    From <EntryOrigin entry={origin} /> · <Time at={origin.at} />
                  </div>
                )}
              </td>
              <td className="numeric">
                {mayDecide && override && (
                  <ProposeButton clear={{ ...name, field }} label="Take the supplier’s" />
                )}
                {owner === 'supplier' && <OwnerRemedy catalog={name.catalog} field={field} />}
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
