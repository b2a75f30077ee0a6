import './problem-grid.css';
import type { ReactNode } from 'react';
import {
  Cell,
  Collection,
  Column,
  Row,
  Table,
  TableBody,
  TableHeader,
  TableLoadMoreItem,
  type Selection,
} from 'react-aria-components/Table';
import { TableLayout, Virtualizer } from 'react-aria-components/Virtualizer';
import { Checkbox } from '../ui/checkbox';
import { shortPlace } from '../words/rows';
import { FileCell, Verdict } from './grid-cells';
import { idOf, type Grid, type GridColumn } from './grid-layout';

const LAYOUT = { rowHeight: 38, headingHeight: 36 };
const VISIBLE_ROWS_MAX = 11;
const SCROLLBAR_PIXELS = 16;

interface Props {
  grid: Grid;
  /** Without one, rows cannot be selected. */
  selection: Selection | undefined;
  onSelect: (selection: Selection) => void;
  onNearEnd: () => void;
}

const heading = ({ index, header, width }: GridColumn): ReactNode => (
  <Column key={index} width={width}>
    <bdi className="clipped">{header}</bdi>
  </Column>
);

export function ProblemGrid({
  grid: { rows, culprit, others },
  selection,
  onSelect,
  onNearEnd,
}: Props): ReactNode {
  const height =
    LAYOUT.headingHeight + LAYOUT.rowHeight * Math.min(rows.length, VISIBLE_ROWS_MAX) + SCROLLBAR_PIXELS;
  return (
    <Virtualizer layout={TableLayout} layoutOptions={LAYOUT}>
      <Table
        aria-label="Rows with this problem"
        className="grid"
        style={{ height }}
        selectionMode={selection ? 'multiple' : 'none'}
        selectedKeys={selection}
        onSelectionChange={onSelect}
      >
        <TableHeader>
          {selection && (
            <Column width={44} minWidth={44}>
              <Checkbox slot="selection" />
            </Column>
          )}
          <Column isRowHeader width={rows[0]?.sheet === undefined ? 76 : 170}>
            Row
          </Column>
          {culprit && heading(culprit)}
          <Column minWidth={300}>Problem</Column>
          {others.map(heading)}
        </TableHeader>
        <TableBody>
          <Collection items={rows}>
            {(problem) => (
              <Row id={idOf(problem)} textValue={shortPlace(problem)}>
                {selection && (
                  <Cell>
                    <Checkbox slot="selection" />
                  </Cell>
                )}
                <Cell className="muted figures">
                  <bdi className="clipped" title={problem.sheet}>
                    {shortPlace(problem)}
                  </bdi>
                </Cell>
                {culprit && (
                  <Cell>
                    <FileCell problem={problem} column={culprit} isCulprit />
                  </Cell>
                )}
                <Cell>
                  <Verdict problem={problem} />
                </Cell>
                {others.map((column) => (
                  <Cell key={column.index}>
                    <FileCell problem={problem} column={column} />
                  </Cell>
                ))}
              </Row>
            )}
          </Collection>
          <TableLoadMoreItem onLoadMore={onNearEnd} />
        </TableBody>
      </Table>
    </Virtualizer>
  );
}
