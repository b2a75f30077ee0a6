import './problems.css';
import type { ImportView, ProblemGroup } from '@feedwright/client';
import { adviceOn, figure, PROBLEM_WORDS } from '@feedwright/words';
import type { ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components/ListBox';
import { ProblemRemedy } from '../settings/remedies';
import { setFilters, useFilters } from '../shell/addresses';
import { CauseRows } from './cause-rows';
import { PendingList } from './pending-list';
import { ReportButtons } from './report-buttons';
import { useMayCorrect, type PendingFixes } from './use-pending-fixes';

/** These may name a row, but no correction of that row mends them. */
const OF_WHOLE_FILE = /^(file|sheet|header)\.|^column\.(missing|doubled|ambiguous)$/;

export function ProblemsTab({ view, pending }: { view: ImportView; pending: PendingFixes }): ReactNode {
  const { id, problemGroups } = view;
  const filters = useFilters();
  const place = problemGroups[Number(filters.cause)] ? Number(filters.cause) : 0;
  const group = problemGroups[place];
  const mayCorrect = useMayCorrect(view);
  if (!group) return null;

  const { code, row, message } = group.first;
  const hasRows = row !== null && !OF_WHOLE_FILE.test(code);
  const hint = adviceOn(group.first);
  return (
    <div className="problems-frame">
      <div className="problems">
        <div className="stack">
          <Causes groups={problemGroups} selected={place} />
          <ReportButtons id={id} />
        </div>
        <div className="stack">
          <section className="card divided">
            <div className="toolbar">
              <h2>{PROBLEM_WORDS[code].title}</h2>
              {!hasRows && <p>{message}</p>}
              {hint && <p className="muted">{hint}</p>}
              <ProblemRemedy view={view} problem={group.first} />
            </div>
            {hasRows && (
              <CauseRows key={place} view={view} group={group} pending={mayCorrect ? pending : undefined} />
            )}
          </section>
          {mayCorrect && <PendingList id={id} pending={pending} />}
        </div>
      </div>
    </div>
  );
}

function Causes({ groups, selected }: { groups: ProblemGroup[]; selected: number }): ReactNode {
  return (
    <ListBox
      aria-label="Causes"
      className="card causes"
      selectionMode="single"
      selectionBehavior="replace"
      disallowEmptySelection
      selectedKeys={[String(selected)]}
      onSelectionChange={(keys) => setFilters({ cause: [...keys].join() })}
    >
      {groups.map(({ count, first: { code, column, field } }, place) => (
        <ListBoxItem key={place} id={String(place)} textValue={PROBLEM_WORDS[code].title} className="cause">
          <span>
            <strong>{PROBLEM_WORDS[code].title}</strong>
            <span className="muted small clipped">{column ?? field}</span>
          </span>
          <span className="tab-count figures">{figure(count)}</span>
        </ListBoxItem>
      ))}
    </ListBox>
  );
}
