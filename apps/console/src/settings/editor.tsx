import './settings.css';
import { ApiError, type Draft, type Mistake } from '@feedwright/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { createContext, use, type ReactNode } from 'react';
import { useSession } from '../session/session';
import { useAfterPause } from '../ui/use-after-pause';
import { Setting } from './setting';
import { proposalOf, type Saved, type Setup } from './setup';

/** The file that settings are tried on: one that a person has just chosen, or that of an import. */
export type TriedFile = { name: string; bytes: number } & ({ upload: File } | { importId: string });

interface Props {
  setup: Setup;
  saved: Saved;
  file: TriedFile | undefined;
  /** What that file holds. */
  draft: Draft | undefined;
  onChange: (change: (setup: Setup) => Setup) => void;
}

export interface Editor extends Props {
  root: Setting<Setup>;
}

const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = use(EditorContext);
  if (!editor) throw new Error('There is no editor outside Editing.');
  return editor;
}

/** Every control for a setting stands inside this, in the wizard, on a feed's page and beside a problem. */
export function Editing({ children, ...props }: Props & { children: ReactNode }): ReactNode {
  const { setup, saved, onChange } = props;
  const mistakes = useMistakes(proposalOf(setup, saved).text).map(({ path, message }) => ({
    path: path[0] === 'feeds' && path[1] === setup.name ? ['feed', ...path.slice(2)] : path,
    message,
  }));
  // The root is only ever changed through its parts, which give back a whole setup.
  const root = new Setting(setup, (change) => onChange((present) => change(present) as Setup), mistakes);
  return <EditorContext value={{ ...props, root }}>{children}</EditorContext>;
}

export const mistakesOf = (error: Error | null): Mistake[] =>
  (error instanceof ApiError && error.mistakes) || [];

function useMistakes(typed: string): Mistake[] {
  const { api } = useSession();
  const text = useAfterPause(typed);
  const { data = [] } = useQuery({
    queryKey: ['mistakes', text],
    // Any other failure shows when the settings are tried or saved.
    queryFn: ({ signal }) =>
      api.call('POST /v1/definition/check', { text }, { signal }).then(() => [], mistakesOf),
    placeholderData: keepPreviousData,
  });
  return data;
}
