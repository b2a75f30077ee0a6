import { namesIn, STATUS_WORDS } from '@feedwright/words';
import type { ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { setFilters, useFilters } from '../shell/addresses';
import { Page } from '../ui/page';
import { optionsOf, Select } from '../ui/select';
import { ImportsTable } from './imports-table';

const STATUSES = namesIn(STATUS_WORDS).filter((status) => STATUS_WORDS[status].lasts);

export function ImportsPage(): ReactNode {
  const filters = useFilters();
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 }).data?.items ?? [];
  const status = STATUSES.find((candidate) => candidate === filters.status);
  return (
    <Page title="Imports" about="Every file, edit and undo, the newest first.">
      <div className="card divided">
        <div className="toolbar row">
          <Select
            label="Feed"
            hideLabel
            options={[{ id: '', label: 'All feeds' }, ...optionsOf(feeds.map(({ name }) => name))]}
            value={filters.feed ?? ''}
            onChange={(feed) => setFilters({ feed })}
          />
          <Select
            label="State"
            hideLabel
            options={[
              { id: '', label: 'Any state' },
              ...STATUSES.map((id) => ({ id, label: STATUS_WORDS[id].label })),
            ]}
            value={status ?? ''}
            onChange={(chosen) => setFilters({ status: chosen })}
          />
        </div>
        <ImportsTable feed={filters.feed} status={status} />
      </div>
    </Page>
  );
}
