import './fields.css';
import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Input, SearchField as AriaSearchField } from 'react-aria-components/SearchField';

const TYPING_PAUSE_MS = 250;

interface Props {
  label: string;
  initial: string | undefined;
  onSearch: (text: string) => void;
}

export function SearchField({ label, initial = '', onSearch }: Props): ReactNode {
  const [typed, setTyped] = useState(initial);
  const search = useEffectEvent(() => typed.trim() !== initial && onSearch(typed.trim()));
  useEffect(() => {
    const timer = setTimeout(search, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <AriaSearchField aria-label={label} value={typed} onChange={setTyped} maxLength={200} className="search">
      <Search />
      <Input className="control" placeholder={label} />
    </AriaSearchField>
  );
}
