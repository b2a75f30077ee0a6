import './tabs.css';
import { figure } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs as AriaTabs } from 'react-aria-components/Tabs';

export interface TabEntry {
  id: string;
  label: string;
  count?: number;
  content: ReactNode;
}

interface Props {
  label: string;
  tabs: TabEntry[];
  /** The first tab stands in for one that is not there. */
  selected: string | undefined;
  onSelect: (id: string) => void;
}

export function Tabs({ label, tabs, selected, onSelect }: Props): ReactNode {
  const shown = tabs.find(({ id }) => id === selected) ?? tabs[0];
  if (!shown) return null;
  return (
    <AriaTabs className="stack" selectedKey={shown.id} onSelectionChange={(id) => onSelect(String(id))}>
      <TabList aria-label={label} className="tab-list">
        {tabs.map(({ id, label: name, count }) => (
          <Tab key={id} id={id} className="tab">
            {name} {count !== undefined && <span className="tab-count figures">{figure(count)}</span>}
          </Tab>
        ))}
      </TabList>
      <TabPanel key={shown.id} id={shown.id} className="stack">
        {shown.content}
      </TabPanel>
    </AriaTabs>
  );
}
