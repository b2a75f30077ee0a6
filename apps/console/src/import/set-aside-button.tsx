import type { ImportView } from '@feedwright/client';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { Button } from '../ui/button';
import { InlineFailure } from '../ui/states';

interface Props extends Partial<ImportView['setAside']> {
  view: ImportView;
  variant?: 'plain' | 'quiet';
  /** For a screen reader, where several buttons read alike. */
  label?: string;
  children: ReactNode;
}

/** Has the plan made again without these holds' items, or these items. What is not given stays as it was chosen. */
export function SetAsideButton({ view, variant, label, children, ...choice }: Props): ReactNode {
  const { id, plan, setAside } = view;
  const change = useCommand((api) =>
    api.call('POST /v1/imports/{id}/set-aside', { id, plan: plan ?? '', ...setAside, ...choice }),
  );
  return (
    <>
      <Button
        variant={variant}
        aria-label={label}
        isPending={change.isPending}
        onPress={() => change.mutate()}
      >
        {children}
      </Button>
      <InlineFailure error={change.error} />
    </>
  );
}
