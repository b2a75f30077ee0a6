import '../changes/changes.css';
import type { FeedView, ReviewItem } from '@feedwright/client';
import { counted, keyInWords, reasonInWords, wishInWords } from '@feedwright/words';
import { useState, type ReactNode } from 'react';
import { LIVE, useCommand, usePages } from '../api/queries';
import { ItemLink } from '../catalog/item-link';
import { useCatalog } from '../catalog/use-catalog';
import { FieldChangeCells } from '../changes/field-change-cells';
import { useMay } from '../session/session';
import { openImport } from '../shell/addresses';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { Dialog } from '../ui/dialog';
import { Section } from '../ui/page';
import { Failure } from '../ui/states';
import { Paged, Table } from '../ui/table';
import { Time } from '../ui/time';
import { Value } from '../ui/value';

const nameOf = ({ catalog, key }: ReviewItem): string => JSON.stringify([catalog, key]);

/** The items that wait, or the dismissed ones. Nothing while there are none. */
export function ReviewList({ feed, dismissed = false }: { feed: FeedView; dismissed?: boolean }): ReactNode {
  const mayDecide = useMay('decide');
  const list = usePages('GET /v1/feeds/{feed}/review', { feed: feed.name, dismissed, limit: 25 }, LIVE);
  const [ticked, setTicked] = useState<string[]>([]);
  const [isAsking, setAsking] = useState(false);
  const shown = list.data?.flatMap(({ items }) => items) ?? [];
  const chosen = shown.filter((item) => ticked.includes(nameOf(item)));
  const items = chosen.map(({ catalog, key }) => ({ catalog, key: Object.values(key) }));
  const request = { feed: feed.name, items: items.length > 0 ? items : undefined };
  const accept = useCommand((api) => api.call('POST /v1/feeds/{feed}/review/accept', request), openImport);
  const dismiss = useCommand(
    (api) => api.call('POST /v1/feeds/{feed}/review/dismiss', request),
    () => (setAsking(false), setTicked([])),
  );
  if (shown.length === 0 && !list.error) return null;

  const which = chosen.length > 0 ? counted(chosen.length, 'item') : 'all';
  const title = dismissed ? 'Dismissed values' : 'Items to review';
  const actions = mayDecide && (
    <div className="row">
      {!dismissed && <Button onPress={() => setAsking(true)}>Dismiss {which}</Button>}
      {(!dismissed || chosen.length > 0) && (
        <Button
          variant={dismissed ? 'plain' : 'primary'}
          isPending={accept.isPending}
          onPress={() => accept.mutate()}
        >
          Accept {which}
        </Button>
      )}
    </div>
  );
  return (
    <Section title={title} aside={actions}>
      <p className="muted">
        {dismissed
          ? 'These stay out for as long as the supplier repeats them.'
          : 'These stay as they are until you accept the supplier’s values, or a later file puts them right.'}
        {feed.definition.also && ' Each item is accepted or dismissed with its whole family.'}
      </p>
      <Failure error={accept.error} title="Not accepted" />
      <div className="card divided">
        <Paged query={list} what="the review list" empty={null}>
          {() => (
            <Table
              stacks
              label={title}
              headings={['Item', 'Field', 'In the catalog', 'Supplier’s', { label: 'Effect', numeric: true }]}
            >
              {shown.map((item) => {
                const name = nameOf(item);
                const box = mayDecide && (
                  <Checkbox
                    aria-label={`Choose ${keyInWords(item.key)}`}
                    isSelected={ticked.includes(name)}
                    onChange={(yes) =>
                      setTicked(yes ? [...ticked, name] : ticked.filter((other) => other !== name))
                    }
                  />
                );
                return <ItemRows key={name} feed={feed} item={item} box={box} />;
              })}
            </Table>
          )}
        </Paged>
      </div>
      {isAsking && (
        <Dialog
          title={`Dismiss ${which}?`}
          submit="Dismiss"
          command={dismiss}
          onSubmit={() => dismiss.mutate()}
          onClose={() => setAsking(false)}
        >
          <p>
            The catalog keeps its values for as long as the supplier repeats these. Any new value is judged as
            usual.
            {feed.definition.also && ' An item is dismissed with its whole family.'}
          </p>
        </Dialog>
      )}
    </Section>
  );
}

function ItemRows({ feed, item, box }: { feed: FeedView; item: ReviewItem; box: ReactNode }): ReactNode {
  const { catalog, key, label, kind, fields, since } = item;
  const definition = useCatalog(catalog);
  const wish = wishInWords(item);
  const lines = [
    ...(wish ? [<td colSpan={4}>{wish}</td>] : []),
    ...fields.map(({ field, stored, supplied }) => (
      <FieldChangeCells
        change={{ field, effect: 'written', old: stored, new: supplied }}
        definition={definition}
      />
    )),
  ];
  return lines.map((cells, line) => (
    <tr key={line} className={line > 0 ? 'continued' : undefined}>
      {line === 0 && (
        <th scope="row" rowSpan={lines.length} className="review-item">
          <div>
            {box}
            <div>
              {catalog !== feed.catalog && <span className="item-label muted">{catalog} </span>}
              {kind === 'added' ? (
                <Value of={keyInWords(key)} />
              ) : (
                <ItemLink item={{ catalog, supplier: feed.supplier, key: Object.values(key) }} />
              )}{' '}
              {label && <bdi className="item-label muted">{label}</bdi>}{' '}
              <span className="aside-reason muted small">
                {reasonInWords(item)} · <Time at={since} />
              </span>
            </div>
          </div>
        </th>
      )}
      {cells}
    </tr>
  ));
}
