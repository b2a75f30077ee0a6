import './attention-list.css';
import type { FeedAlert, ImportEntryView, Status } from '@feedwright/client';
import { COPY_WORDS, counted, HEALTH_WORDS, HOLD_WORDS, standingOf, type Standing } from '@feedwright/words';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { catalogAddress, feedAddress, importAddress } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Notice, TONE_ICONS } from '../ui/notice';
import { Time, timeWithZone } from '../ui/time';
import { changesInWords, titleOf } from '../words/imports';

interface Task extends Standing {
  href: string;
  subject: string;
  detail: string;
  since: string | null;
}

const URGENCY = ['bad', 'warn', 'info'];

function importTask(entry: ImportEntryView): Task {
  const holds = entry.status === 'planned' ? entry.holds.map((hold) => HOLD_WORDS[hold].title) : [];
  return {
    ...standingOf(entry),
    href: importAddress(entry.id),
    subject: `${entry.feed ?? entry.supplier}: ${titleOf(entry)}`,
    detail: `${[...holds, changesInWords(entry) || 'No changes'].join('. ')}.`,
    since: entry.receivedAt,
  };
}

const alertTask = (feed: string, { alert, importId, message, since }: FeedAlert): Task => ({
  ...HEALTH_WORDS[alert],
  href: alert === 'failed' && importId ? importAddress(importId) : feedAddress(feed),
  subject: feed,
  detail: message,
  since,
});

const editsTask = ({ catalog, count }: Status['editsToReview'][number]): Task => ({
  label: 'To review',
  tone: 'info',
  href: `${catalogAddress(catalog)}?tab=review`,
  subject: `${catalog}: ${counted(count, 'edit')} to review`,
  detail: 'The supplier has sent other values since. Yours still stand.',
  since: null,
});

function tasksOf({ needsAttention, editsToReview, feeds }: Status): Task[] {
  const listed = new Set<string | null>(needsAttention.map(({ id }) => id));
  const alerts = feeds.flatMap(({ feed, alerts: own }) =>
    own.filter(({ importId }) => !listed.has(importId)).map((alert) => alertTask(feed, alert)),
  );
  return [...needsAttention.map(importTask), ...alerts, ...editsToReview.map(editsTask)].sort(
    (a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone),
  );
}

export function AttentionList({ status }: { status: Status }): ReactNode {
  const tasks = tasksOf(status);
  if (!status.copySince) return <TaskList tasks={tasks} />;
  return (
    <div className="stack">
      <Notice tone="bad" title={COPY_WORDS.title}>
        {COPY_WORDS.meaning} {COPY_WORDS.advice}
      </Notice>
      {tasks.length > 0 && <TaskList tasks={tasks} />}
    </div>
  );
}

export function ScheduledList({ imports }: { imports: ImportEntryView[] }): ReactNode {
  const tasks = imports.map((entry) => ({
    ...importTask(entry),
    detail: `Takes effect on ${timeWithZone(entry.asOf)}.`,
    since: entry.asOf,
  }));
  return <TaskList tasks={tasks} />;
}

function TaskList({ tasks }: { tasks: Task[] }): ReactNode {
  if (tasks.length === 0) {
    return (
      <Notice tone="good" title="Nothing needs you right now">
        No import is waiting, and no feed is late or failing.
      </Notice>
    );
  }
  return (
    <ul className="card divided">
      {tasks.map(({ href, subject, detail, since, label, tone }) => {
        const Icon = TONE_ICONS[tone];
        return (
          <li key={href + label}>
            <Link href={href} className="task" data-tone={tone}>
              <span className="task-icon">
                <Icon />
              </span>
              <span className="task-text">
                <strong>{subject}</strong>
                <span className="muted">{detail}</span>
              </span>
              <span className="row muted">
                <Badge label={label} tone={tone} />
                {since && <Time at={since} />}
                <ChevronRight />
              </span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
