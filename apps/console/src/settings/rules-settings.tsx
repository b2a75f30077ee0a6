import type { SourceDefinition } from '@feedwright/client';
import type { ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { Checkbox } from '../ui/checkbox';
import { RadioGroup } from '../ui/radio-group';
import { TextField } from '../ui/text-field';
import { listed } from '../words/figures';
import { APPROVAL_WORDS, MODE_WORDS, ON_INVALID_WORDS } from '../words/policies';
import {
  ON_DUPLICATE_WORDS,
  ON_JUMP_WORDS,
  OPERATION_WORDS,
  SETTING_WORDS as WORDS,
} from '../words/settings';
import { ChosenSetting, COUNT, Mistakes, NameField, PERCENT, TEXT, TypedSetting } from './controls';
import { useEditor } from './editor';
import { allSlots, mayJump, partsOf } from './parts';
import { renameCatalog } from './renaming';
import type { Setting } from './setting';
import { mergesOffers, type Feed } from './setup';

const GUARD_DEFAULT = '10%';

export function RulesSettings(): ReactNode {
  const { setup, root } = useEditor();
  const feed = root.at('feed');
  return (
    <>
      <Names />
      <section className="card padded stack">
        <RadioGroup
          label={WORDS.mode}
          options={[
            { id: 'snapshot', ...MODE_WORDS.snapshot },
            { id: 'partial', ...MODE_WORDS.partial },
          ]}
          value={setup.feed.mode}
          onChange={(mode) => feed.at('mode').set(mode)}
        />
        <Mistakes of={feed.at('mode').mistakes} />
        <RadioGroup
          label={WORDS.onInvalid}
          options={[
            { id: 'reject', ...ON_INVALID_WORDS.reject },
            { id: 'skip', ...ON_INVALID_WORDS.skip },
          ]}
          value={setup.feed.onInvalid}
          onChange={(choice) => feed.at('onInvalid').set(choice)}
        />
        <RadioGroup
          label={WORDS.approval}
          options={[
            { id: 'manual', ...APPROVAL_WORDS.manual },
            { id: 'auto', ...APPROVAL_WORDS.auto },
          ]}
          value={setup.feed.approval}
          onChange={(choice) => feed.at('approval').set(choice)}
        />
      </section>
      <Guards />
      <section className="card padded stack">
        <h3>Which rows count</h3>
        <RowSettings />
      </section>
      {!mergesOffers(setup.feed) && <Arrival feed={feed} />}
      <Publishing />
    </>
  );
}

function nameMistake(name: string, taken: string[]): string | undefined {
  if (taken.includes(name)) return 'That name is taken.';
  return /^[A-Za-z0-9][\w-]{0,47}$/.test(name)
    ? undefined
    : 'Use up to 48 plain letters, digits, “-” and “_”.';
}

function Names(): ReactNode {
  const { setup, saved, root, onChange } = useEditor();
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 }).data?.items.map(({ name }) => name) ?? [];
  const catalogs = useAnswer('GET /v1/catalogs', {}).data?.items.map(({ name }) => name) ?? [];
  const parts = Object.keys(setup.feed.also ?? {});
  return (
    <div className="card padded columns">
      <NameField
        label="Name of the feed"
        value={setup.name}
        mistakeIn={(name) => (name === saved.feed?.name ? undefined : nameMistake(name, feeds))}
        onChange={(name) => root.at('name').set(name)}
      />
      <TypedSetting
        label={WORDS.supplier}
        placeholder={saved.feed?.name ?? setup.name}
        description="Feeds with the same supplier share their items."
        setting={root.at('feed').at('supplier')}
        as={TEXT}
      />
      {saved.catalogs.length === 0 && (
        <NameField
          label="Name of the catalog"
          description={parts.length > 0 ? `With it come ${listed(parts)}.` : undefined}
          value={setup.feed.catalog}
          mistakeIn={(name) => nameMistake(name, catalogs)}
          onChange={(name) => onChange((present) => renameCatalog(present, name))}
        />
      )}
    </div>
  );
}

function Guards(): ReactNode {
  const editor = useEditor();
  const { mode, onInvalid } = editor.setup.feed;
  const guards = editor.root.at('feed').at('guards');
  const numbers = allSlots(editor).filter((slot) => mayJump(slot) && !slot.isKey && !slot.isInput);
  const limit = { as: PERCENT, inputMode: 'decimal', placeholder: PERCENT.write(GUARD_DEFAULT) } as const;
  if (mode !== 'snapshot' && onInvalid !== 'skip' && numbers.length === 0) return null;
  return (
    <section className="card padded stack">
      <div>
        <h3>Signs of a wrong file</h3>
        <p className="muted">Past one of these limits, in percent, a person must look first.</p>
      </div>
      <div className="columns filled">
        {numbers.map(({ part, name, label }) => (
          <TypedSetting
            {...limit}
            key={label}
            label={`${WORDS.maxJump} in ${label}`}
            placeholder="None set"
            setting={part.maxJump.at(name)}
          />
        ))}
        {numbers.length > 0 && (
          <ChosenSetting<string>
            label={WORDS.onJump}
            setting={guards.at('onJump').or('hold')}
            choices={Object.entries(ON_JUMP_WORDS)}
          />
        )}
        {mode === 'snapshot' && (
          <TypedSetting
            {...limit}
            label={WORDS.maxMissing}
            setting={guards.at('maxMissing')}
            empty={GUARD_DEFAULT}
          />
        )}
        {onInvalid === 'skip' && (
          <TypedSetting
            {...limit}
            label={WORDS.maxRejected}
            setting={guards.at('maxRejected')}
            empty={GUARD_DEFAULT}
          />
        )}
      </div>
    </section>
  );
}

function skippedInWords({ empty, matching }: NonNullable<Feed['ignoreRows']>): string {
  const kinds = [
    empty && `headings and footnotes: rows with nothing in ${listed(empty)}`,
    matching &&
      `totals and other rows that are no items, known by their text in ${listed(Object.keys(matching))}`,
  ];
  return `Skip ${kinds.filter(Boolean).join('; and ')}`;
}

export function RowSettings(): ReactNode {
  const { setup, saved, draft, root } = useEditor();
  const feed = root.at('feed');
  const [drafted] = Object.values(draft?.definition.feeds ?? {});
  const skipped = setup.feed.ignoreRows ?? saved.feed?.definition.ignoreRows ?? drafted?.ignoreRows;
  return (
    <>
      <div className="columns filled">
        <ChosenSetting<string>
          label={WORDS.operation}
          setting={feed.at('operation')}
          choices={Object.entries(OPERATION_WORDS)}
        />
        <ChosenSetting<string>
          label={WORDS.onDuplicate}
          setting={feed.at('onDuplicate')}
          choices={Object.entries(ON_DUPLICATE_WORDS)}
        />
        {setup.feed.mode === 'snapshot' && (
          <TypedSetting
            label={WORDS.afterFiles}
            description="So many files in a row."
            inputMode="numeric"
            placeholder="1"
            setting={feed.at('missing').at('afterFiles')}
            as={COUNT}
            empty={1}
          />
        )}
      </div>
      <TypedSetting
        label={WORDS.where}
        description="A formula, such as: price > 0 and brand != 'Acme'. Left empty, it takes every row."
        spellCheck="false"
        setting={feed.at('where')}
        as={TEXT}
      />
      {skipped && (
        <Checkbox
          isSelected={setup.feed.ignoreRows !== undefined}
          onChange={(yes) => feed.at('ignoreRows').set(yes ? skipped : undefined)}
        >
          {skippedInWords(skipped)}
        </Checkbox>
      )}
      <Mistakes of={feed.at('ignoreRows').mistakes} />
    </>
  );
}

/** Only where a switch can be made, or is asked for all the same. */
function Publishing(): ReactNode {
  const [part, ...others] = partsOf(useEditor());
  if (!part) return null;
  const setting = part.catalog.at('publishing');
  if (!setting.value && (part.isLocked || others.length > 0 || part.catalog.value?.belongsTo)) return null;
  return (
    <section className="card padded stack">
      <ChosenSetting
        label={WORDS.publishing}
        description="For all feeds of the catalog. A switch is faster, and locks no rows meanwhile."
        setting={setting}
        choices={[
          [setting.value === 'in-place' ? 'in-place' : undefined, 'Write it in place'],
          ['switch', 'Build a new table, and switch to it'],
        ]}
      />
    </section>
  );
}

function Arrival({ feed }: { feed: Setting<Feed> }): ReactNode {
  const { saved } = useEditor();
  // The caller has ruled out a catalog as the source.
  const source = feed.at('source') as Setting<SourceDefinition>;
  return (
    <section className="card padded stack">
      <h3>How files arrive</h3>
      <div className="field">
        <TextField
          label={WORDS.url}
          description="Left empty, people send the files. A password or a key is set under “Edit as text”."
          placeholder="https://"
          value={source.value?.url ?? ''}
          // Emptying the box to type another address must not lose the source's other settings.
          onChange={(url) =>
            source.update((present) =>
              url ? { ...(present ?? saved.feed?.definition.source), url } : undefined,
            )
          }
        />
        <Mistakes of={source.mistakes.filter(({ path }) => path[0] !== 'schedule')} />
      </div>
      <div className="columns filled">
        {source.value && (
          <ChosenSetting
            label={WORDS.schedule}
            description={`In the time zone ${source.value.timeZone ?? 'UTC'}.`}
            setting={source.at('schedule')}
            choices={[
              [undefined, 'No schedule'],
              ['0 * * * *', 'Every hour'],
              ['0 6 * * *', 'Every day at 6:00'],
              ['0 6 * * 1-5', 'Monday to Friday at 6:00'],
              ['0 6 * * 1', 'Every Monday at 6:00'],
            ]}
          />
        )}
        <ChosenSetting
          label={WORDS.expectEvery}
          setting={feed.at('expectEvery')}
          choices={[
            [undefined, 'Never'],
            ['26h', 'A day with no file'],
            ['4d', 'Four days with no file'],
            ['8d', 'A week with no file'],
            ['32d', 'A month with no file'],
          ]}
        />
      </div>
    </section>
  );
}
