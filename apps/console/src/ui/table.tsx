import './table.css';
import type { Page } from '@feedwright/client';
import type { ReactNode } from 'react';
import { itemsOf, type Pages } from '../api/queries';
import { Button } from './button';
import { Failure, Loaded } from './states';

export type Heading = string | { label: string; numeric?: boolean; unseen?: boolean };

interface Props {
  label: string;
  headings: Heading[];
  /** On a phone each row becomes a block, in which a cell's `data-label` stands for its heading. */
  stacks?: boolean;
  children: ReactNode;
}

/** A table to read. Where it is wider than the screen, it scrolls by itself, by keyboard too. */
export function Table({ label, headings, stacks, children }: Props): ReactNode {
  return (
    <div className="table-scroll" role="group" aria-label={label} tabIndex={0}>
      <table className={stacks ? 'table stacks' : 'table'} aria-label={label}>
        <thead>
          <tr>
            {headings
              .map((heading) => (typeof heading === 'string' ? { label: heading } : heading))
              .map(({ label: text, numeric, unseen }, place) => (
                <th key={place} scope="col" className={numeric ? 'numeric' : undefined}>
                  <span className={unseen ? 'unseen' : undefined}>{text}</span>
                </th>
              ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

interface PagedProps<Item> {
  query: Pages<Page<Item>>;
  what: string;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** The pages that are loaded so far, and a way to the next. */
export function Paged<Item>({ query, what, empty, children }: PagedProps<Item>): ReactNode {
  return (
    <Loaded query={query} what={what}>
      {(pages) => (
        <div className="paged" aria-busy={query.isPlaceholderData}>
          {pages[0]?.items.length === 0 ? empty : children(itemsOf(pages))}
          <Failure error={query.error} title={`Could not load more of ${what}`} />
          {query.hasNextPage && (
            <div className="show-more">
              <Button
                variant="quiet"
                isPending={query.isFetchingNextPage}
                onPress={() => void query.fetchNextPage()}
              >
                Show more
              </Button>
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}
