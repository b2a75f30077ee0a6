import './changes.css';
import type { CatalogDefinition, ChangeKind, FieldChange } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge';
import { Value } from '../ui/value';
import { isNumeric, soundsLikePrice } from '../words/fields';
import { moveInWords } from '../words/figures';
import { splitAtDifference } from './difference';

const ACTIVE = '_active';
const LARGE_MOVE = 0.5;
const KEPT = { shadowed: 'Your edit stays', kept: 'Stays as it is', skipped: 'Changed since; left alone' };

/** Going on or off sale, shown like any other change. */
export function saleChange(kind: ChangeKind): FieldChange[] {
  if (kind !== 'deactivated' && kind !== 'reactivated') return [];
  return [
    {
      field: ACTIVE,
      effect: 'written',
      old: String(kind === 'deactivated'),
      new: String(kind === 'reactivated'),
    },
  ];
}

interface Props {
  change: FieldChange;
  definition: CatalogDefinition | undefined;
}

/** Four cells: the field, its old value, its new one, and what comes of it. */
export function FieldChangeCells({ change, definition }: Props): ReactNode {
  const { field, effect, override, replacesEdit, newer, setAside } = change;
  const rules = definition?.fields[field];
  const [old = null, wanted = null] = [change.old, change.new].map((value) =>
    field === ACTIVE && value !== null ? (value === 'true' ? 'Yes' : 'No') : value,
  );
  const isWritten = effect === 'written';
  const move =
    (isWritten || setAside) && isNumeric(rules) && old && wanted
      ? (Number(wanted) - Number(old)) / Math.abs(Number(old))
      : NaN;
  const isDeclined = !isWritten && !setAside && old !== wanted;
  const isProse = rules?.type === 'text';
  return (
    <>
      <td className="muted field-name">{field === ACTIVE ? 'On sale' : field}</td>
      <td className={isProse ? 'side roomy' : 'side figures'}>
        {isWritten ? <Side as="del" text={old} other={isProse ? wanted : null} /> : <Value of={old} />}
      </td>
      <td className={isProse ? 'side roomy' : 'side figures'} data-declined={isDeclined || undefined}>
        {isWritten ? <Side as="ins" text={wanted} other={isProse ? old : null} /> : <Value of={wanted} />}
      </td>
      <td className="numeric">
        <span className="row end">
          {Number.isFinite(move) &&
            (Math.abs(move) > LARGE_MOVE && soundsLikePrice(field) ? (
              <Badge tone="warn" label={moveInWords(move)} />
            ) : (
              moveInWords(move)
            ))}
          {replacesEdit && <Badge tone="warn" label="Replaces an edit" />}
          {override && (
            <Badge
              tone="plain"
              label={override !== 'set' ? 'Edit removed' : isDeclined ? KEPT.shadowed : 'Edited by hand'}
            />
          )}
          {!isWritten && !override && !setAside && (
            <Badge tone="plain" label={newer ? `Newer from ${newer}; left alone` : KEPT[effect]} />
          )}
        </span>
      </td>
    </>
  );
}

/** Marks the words in which the text differs from the other, or all of it. */
function Side({
  as: Mark,
  text,
  other,
}: {
  as: 'del' | 'ins';
  text: string | null;
  other: string | null;
}): ReactNode {
  if (!text) return <Value of={text} />;
  const [before, differing, after] = splitAtDifference(text, other ?? '');
  return (
    <bdi>
      {before}
      {differing && <Mark>{differing}</Mark>}
      {after}
    </bdi>
  );
}
