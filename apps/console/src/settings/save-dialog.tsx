import type { Client, ImportView } from '@feedwright/client';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport } from '../shell/addresses';
import { Checkbox } from '../ui/checkbox';
import { Dialog } from '../ui/dialog';
import { Failure } from '../ui/states';
import type { FeedEdit } from './edit-feed';
import { useEditor } from './editor';
import { confirmed, ReviewReport, useReview } from './review';
import { proposalOf } from './setup';

interface Props {
  title: string;
  edit: FeedEdit;
  /** False for a change that has nothing to do with any file. */
  offersReread?: boolean;
  onSaved: () => void;
  onClose: () => void;
  /** Controls to change before saving. */
  children?: ReactNode;
}

/** Tries the settings on the file, saves them, and reads the file again. */
export function SaveDialog({
  title,
  edit,
  offersReread = true,
  onSaved,
  onClose,
  children,
}: Props): ReactNode {
  const { setup, saved, file } = useEditor();
  const review = useReview();
  const [isWanted, setWanted] = useState(true);
  const mayReread =
    offersReread && setup.feed.enabled !== false && review.rehearsal?.outcome !== 'not-rehearsed';
  const id = mayReread && file && 'importId' in file ? file.importId : undefined;

  async function saveAndReread(api: Client): Promise<ImportView | Error | undefined> {
    await api.call('POST /v1/definition', { ...proposalOf(setup, saved), confirm: confirmed(review.data) });
    if (!id || !isWanted) return undefined;
    return api.call('POST /v1/imports/{id}/reread', { id }).catch((error: Error) => error);
  }
  const save = useCommand(saveAndReread, (started) => {
    edit.discard();
    if (!started) onSaved();
    else if (!(started instanceof Error)) openImport(started);
  });

  if (save.data instanceof Error) {
    return (
      <Dialog
        title="The settings are saved"
        submit="Close"
        dismiss={null}
        onSubmit={onSaved}
        onClose={onSaved}
      >
        <Failure error={save.data} title="The file was not read again" />
      </Dialog>
    );
  }
  return (
    <Dialog
      title={title}
      submit={id && isWanted ? 'Save and read again' : 'Save'}
      dismiss={children ? 'Cancel' : 'Keep editing'}
      command={{ isPending: save.isPending || review.isBehind, error: edit.overtaken ? null : save.error }}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <div className="stack wide">
        {children}
        {edit.overtaken || <ReviewReport review={review} />}
        {id && (
          <Checkbox isSelected={isWanted} onChange={setWanted}>
            Read {file?.name} again, as a new import
            {setup.feed.approval === 'auto' && ', which this feed applies without asking'}
          </Checkbox>
        )}
      </div>
    </Dialog>
  );
}
