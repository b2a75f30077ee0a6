import type { HoldName, ImportView, Problem } from '@feedwright/client';
import { Settings2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { useMay } from '../session/session';
import { Button } from '../ui/button';
import { SETTING_WORDS } from '../words/settings';
import { TEXT, TickedSetting, TypedSetting } from './controls';
import { EditFeed, type FeedEdit } from './edit-feed';
import { useEditor } from './editor';
import { Examples } from './examples';
import { FieldSettings, OnEmptySelect, OwnerSelect, TypeSelect } from './field-settings';
import { Formula } from './formula';
import { allSlots, columnRead, partsOf, type Slot } from './parts';
import { RowSettings } from './rules-settings';
import { SaveDialog } from './save-dialog';
import { catalogsOf } from './setup';
import { SourceSelect } from './source-select';
import { StoredReading } from './stored-reading';

const OF_READING =
  /^(sheet|header)\.|^file\.(bad_encoding|ambiguous_delimiter|escaped_quote)$|^cell\.ambiguous_(number|date)$|^column\.contradicts/;
const OF_COLUMN = /^column\.(missing|doubled|ambiguous)$/;
const OF_FIELD =
  /^cell\.(required|error|not_an?_\w+|not_in_list|too_many_decimals|percent|out_of_range|check_digit)$|^row\.expression$/;
const OF_ROWS = /^key\.(duplicate|conflict)$|^item\.(exists|unknown|incomplete)$/;

interface RemedyProps {
  label: string;
  feed: string;
  /** The import whose file the change is for. */
  importId?: string;
  children: (edit: FeedEdit) => ReactNode;
}

/** Opens just those of a feed's settings that solve one problem, where the problem is shown. */
function Remedy({ label, feed, importId, children }: RemedyProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  if (!useMay('administer')) return null;
  return (
    <div className="remedy">
      <Button variant={importId ? 'plain' : 'quiet'} icon={Settings2} onPress={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <EditFeed name={feed} importId={importId}>
          {(edit) => (
            <SaveDialog
              title={label}
              edit={edit}
              offersReread={importId !== undefined}
              onSaved={close}
              onClose={close}
            >
              {children(edit)}
            </SaveDialog>
          )}
        </EditFeed>
      )}
    </div>
  );
}

function EachField({
  named,
  children,
}: {
  named: (string | null)[];
  children: (slot: Slot) => ReactNode;
}): ReactNode {
  return allSlots(useEditor())
    .filter(({ label }) => named.includes(label))
    .map((slot) => (
      <div key={slot.label} className="stack tight">
        {children(slot)}
      </div>
    ));
}

export function ProblemRemedy({
  view,
  problem: { code, field },
}: {
  view: ImportView;
  problem: Problem;
}): ReactNode {
  if (!view.feed || view.kind !== 'file' || view.status === 'superseded') return null;
  const of = { feed: view.feed, importId: view.id };
  if (OF_READING.test(code)) {
    return (
      <Remedy {...of} label="Change how the file is read">
        {({ stored }) => <StoredReading stored={stored} />}
      </Remedy>
    );
  }
  if (OF_COLUMN.test(code)) {
    const lost = view.problemGroups
      .filter(({ first }) => OF_COLUMN.test(first.code))
      .map(({ first }) => first.field);
    // With one more title row every column seems to be gone, so how the file is read is offered too.
    return (
      <Remedy {...of} label="Say where the column is now">
        {({ stored }) => (
          <>
            <div className="columns filled">
              <EachField named={lost}>{(slot) => <LostColumn slot={slot} />}</EachField>
            </div>
            <details open={lost.length > 1}>
              <summary>How the file is read</summary>
              <div className="stack">
                <StoredReading stored={stored} />
              </div>
            </details>
          </>
        )}
      </Remedy>
    );
  }
  if (OF_FIELD.test(code) && field) {
    return (
      <Remedy {...of} label={`Change the settings of ${field}`}>
        {() => <EachField named={[field]}>{(slot) => <WholeField slot={slot} />}</EachField>}
      </Remedy>
    );
  }
  return (
    OF_ROWS.test(code) && (
      <Remedy {...of} label="Change which rows count">
        {() => <RowSettings />}
      </Remedy>
    )
  );
}

function LostColumn({ slot }: { slot: Slot }): ReactNode {
  const { rules, isKey } = slot;
  const column = columnRead(slot);
  const { value, compute } = rules.value ?? {};
  return (
    <>
      <SourceSelect slot={slot} />
      {value !== undefined && <TypedSetting label="Value" setting={rules.at('value')} as={TEXT} empty="" />}
      {compute !== undefined && (
        <TypedSetting label="Formula" setting={rules.at('compute')} as={TEXT} empty="" />
      )}
      {column ? (
        <Examples column={column} />
      ) : (
        rules.value &&
        !isKey &&
        (value ?? compute) === undefined && (
          <TickedSetting setting={rules.at('optional')}>{SETTING_WORDS.optional}</TickedSetting>
        )
      )}
    </>
  );
}

function WholeField({ slot }: { slot: Slot }): ReactNode {
  return (
    <>
      <div className="narrow">
        <TypeSelect slot={slot} />
      </div>
      {slot.rules.value?.compute !== undefined && <Formula slot={slot} />}
      <FieldSettings slot={slot} />
    </>
  );
}

export function HoldRemedy({ view, hold }: { view: ImportView; hold: HoldName }): ReactNode {
  if (!view.feed || view.kind !== 'file') return null;
  const of = { feed: view.feed, importId: view.id };
  if (hold === 'empty-cells') {
    return (
      <Remedy {...of} label="Say what an empty cell means">
        {() =>
          partsOfView(view).map((catalog) => <EmptyCells key={catalog} id={view.id} catalog={catalog} />)
        }
      </Remedy>
    );
  }
  if (hold === 'not-items')
    return (
      <Remedy {...of} label="Change which rows count">
        {() => <RowSettings />}
      </Remedy>
    );
  return null;
}

const partsOfView = ({ catalog, parts = {} }: ImportView): string[] => [catalog, ...Object.keys(parts)];

function EmptyCells({ id, catalog }: { id: string; catalog: string }): ReactNode {
  const prefix = partsOf(useEditor()).find(({ name }) => name === catalog)?.prefix ?? '';
  const kept = useAnswer('GET /v1/imports/{id}/changes', { id, catalog, group: 'keptEmpty', limit: 1_000 })
    .data?.items;
  const fields = kept?.flatMap((change) => change.fields).filter(({ effect }) => effect === 'kept') ?? [];
  return (
    <div className="columns filled">
      <EachField named={fields.map(({ field }) => prefix + field)}>
        {(slot) => <OnEmptySelect slot={slot} label={`${SETTING_WORDS.onEmpty} for ${slot.label}`} />}
      </EachField>
    </div>
  );
}

/** For a field that only files write. Any feed of its catalog leads to the catalog's fields. */
export function OwnerRemedy({ catalog, field }: { catalog: string; field: string }): ReactNode {
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 }, { enabled: useMay('administer') }).data?.items;
  const feed = feeds?.find(({ definition }) => catalogsOf(definition).includes(catalog));
  if (!feed) return null;
  return (
    <Remedy feed={feed.name} label={`Allow edits of ${field}`}>
      {() => (
        <EachField named={[feed.catalog === catalog ? field : `${catalog}.${field}`]}>
          {(slot) => (slot.part.isLocked ? <FieldSettings slot={slot} /> : <OwnerSelect slot={slot} />)}
        </EachField>
      )}
    </Remedy>
  );
}
