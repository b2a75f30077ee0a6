import type { Client } from '@feedwright/client';
import { useRef, useState, type ReactNode } from 'react';
import { stringify } from 'yaml';
import { useCommand } from '../api/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/text-field';
import { mistakesOf, useEditor } from './editor';
import type { Setup } from './setup';

const textOf = ({ name, feed, catalogs }: Setup): string =>
  stringify({ feeds: { [name]: feed }, catalogs }, { aliasDuplicateObjects: false, lineWidth: 0 });

/** Gives nothing if the text has more in it than a setup can hold. */
async function read(api: Client, text: string): Promise<Setup | undefined> {
  const { feeds, catalogs, subscribers } = await api.call('POST /v1/definition/check', { text });
  const [first, ...others] = Object.entries(feeds);
  if (!first || others.length > 0 || Object.keys(subscribers).length > 0) return undefined;
  return { name: first[0], feed: first[1], catalogs };
}

export function EditAsText(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onPress={() => setOpen(true)}>Edit as text</Button>
      {isOpen && <TextDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function TextDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { setup, onChange } = useEditor();
  const [text, setText] = useState(() => textOf(setup));
  const frame = useRef<HTMLDivElement>(null);
  const check = useCommand(
    (api) => read(api, text),
    (typed) => {
      if (!typed) return;
      onChange(() => typed);
      onClose();
    },
  );
  const mistakes = mistakesOf(check.error);

  function selectLine(line: number): void {
    const area = frame.current?.querySelector('textarea');
    if (!area) return;
    const lines = text.split('\n');
    const end = lines.slice(0, line).join('\n').length;
    area.focus();
    area.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
    area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
  }
  return (
    <Dialog
      title="All settings, as text"
      submit="Use this text"
      command={{ isPending: check.isPending, error: mistakes.length > 0 ? null : check.error }}
      onSubmit={() => check.mutate()}
      onClose={onClose}
    >
      <div ref={frame} className="definition-text wide">
        <TextField
          label="Definition"
          description="The same as in a definition file. Nothing is saved yet, and comments are not kept."
          multiline
          spellCheck="false"
          value={text}
          onChange={setText}
        />
      </div>
      <div role="alert" className="stack tight">
        {check.isSuccess && <p className="field-error">Keep to one feed and its catalogs.</p>}
        {mistakes.map(({ line, path, message }, place) => (
          <div key={place} className="row">
            {line !== undefined && <Button onPress={() => selectLine(line)}>Line {line}</Button>}
            <p className="field-error mistake">
              <strong>{path.join('.')}</strong> {message}
            </p>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
