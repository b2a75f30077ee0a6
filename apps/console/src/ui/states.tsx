import './states.css';
import type { UseQueryResult } from '@tanstack/react-query';
import { CloudOff, LoaderCircle, SearchX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { explain, isRefusal, mayPass } from '../api/errors';
import { Button } from './button';
import { Notice } from './notice';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <span className="state-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error'> & { refetch: () => Promise<unknown> };
  /** Completes "Loading …". */
  what: string;
  children: (data: Data) => ReactNode;
}

/** Shows the data once it is there, and until then what is going on. */
export function Loaded<Data>({ query, what, children }: LoadedProps<Data>): ReactNode {
  const { data, error } = query;
  if (data !== undefined) return children(data);
  if (!error) {
    return (
      <div className="state loading muted" role="status">
        <LoaderCircle className="spinning" />
        Loading {what}…
      </div>
    );
  }
  const retry = mayPass(error) && <Button onPress={() => void query.refetch()}>Try again</Button>;
  return (
    <div role="alert">
      {isRefusal(error, 'not_found') || isRefusal(error, 'request.invalid') ? (
        <Empty icon={SearchX} title={`Could not find ${what}`}>
          Check that the address is complete, and that you are signed in to the right workspace.
        </Empty>
      ) : (
        <Empty icon={CloudOff} title={`Could not load ${what}`} action={retry}>
          {explain(error)}
        </Empty>
      )}
    </div>
  );
}

/** Why a command did not go through. */
export function Failure({
  error,
  title = 'That did not work',
}: {
  error: Error | null;
  title?: string;
}): ReactNode {
  return (
    error && (
      <Notice tone="bad" title={title} announce>
        {explain(error)}
      </Notice>
    )
  );
}

/** The same, beside a button that has no room for more. */
export function InlineFailure({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <span role="alert" className="field-error">
        {explain(error)}
      </span>
    )
  );
}
