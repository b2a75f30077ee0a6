import { cellText, type Cell, type Doubt } from '@feedwright/contracts';
import type { NonItem } from '@feedwright/reading';
import { counted } from '@feedwright/words';
import { spareHeader, textAt } from './columns';
import { suggests } from './header-words';
import type { Draft } from './draft';

const LOOKS: Record<NonItem, string> = {
  heading: 'a heading or a footnote',
  total: 'a total',
  label: 'a second header',
};

const NOTATIONS = { decimal: 'numbers', dateOrder: 'dates' };

/** All that the draft's comments warn of, for someone who sees no definition and types no command. */
export function doubtsOf(draft: Draft): Doubt[] {
  const { key, flaws, family, onDuplicate, filling, types } = draft;
  const about = (subject: Doubt['about'], messages: (string | false | undefined)[]): Doubt[] =>
    messages.flatMap((message) => (message ? { about: subject, message, stops: false } : []));
  const keyName = key.map(({ label }) => `"${label}"`).join(' with ');
  const stopping = `${keyName} seems to identify the items, but it ${flawsInWords(flaws)}. Choose another column for that, correct the file, or have such rows left out.`;
  return [
    ...(flawsInWords(flaws) ? [{ about: 'key', message: stopping, stops: true } as const] : []),
    ...about('key', [
      ...keyDoubts(draft).map((doubt, place) =>
        place === 0 && draft.keyIsGuessed ? `${keyName} is taken to identify the items. ${doubt}` : doubt,
      ),
      ...(family?.parts ?? []).map(({ doubt }) => doubt),
    ]),
    ...about('reading', readingDoubts(draft)),
    ...[...types].flatMap(([{ label }, { field, comment, doubt = comment, needs }]): Doubt[] => {
      const unsettled = `The ${needs && NOTATIONS[needs]} in "${label}" can be read in two ways. Say how they are written.`;
      if (needs) return [{ about: 'reading', message: unsettled, stops: true }];
      return about('type', [doubt && `"${label}"${field ? ':' : ' is left out.'} ${doubt}`]);
    }),
    ...about('rows', [
      family?.about,
      ...rowDoubts(draft),
      onDuplicate && `Of the rows with one key the ${onDuplicate.winner} counts: ${onDuplicate.why}.`,
      filling &&
        `An empty cell takes the value above in ${filling.columns.map(({ label }) => `"${label}"`).join(', ')}.`,
    ]),
  ];
}

function readingDoubts(draft: Draft): (string | false | undefined)[] {
  const { sample, notation, stated, readsAllSheets } = draft;
  const { encoding = 'utf-8', headerRow, ignoredSheets } = sample;
  const unread = readsAllSheets ? (sample.partlyAlike ?? []) : ignoredSheets;
  const [spare, header] = [spareHeader(sample), headerDoubt(draft)];
  return [
    !/^utf-?(8|16)/i.test(encoding) && 'Check that accented and non-Latin letters look right.',
    headerRow === 0 && 'The file seems to have no headings.',
    header && `${header} The file may have no headings.`,
    readsAllSheets && 'Every sheet that has these columns is read.',
    headerRow !== undefined && unread.length > 0 && `These sheets are not read: ${unread.join(', ')}.`,
    spare && `"${spare}" is left out. The rows end before it.`,
    ...(['decimal', 'dateOrder'] as const).map(
      (setting) =>
        notation[setting] && !stated[setting] && `How ${NOTATIONS[setting]} are written is a guess.`,
    ),
  ];
}

export function flawsInWords({ unreadable, repeated }: Draft['flaws']): string {
  return [
    unreadable > 0 && `is empty or unreadable in ${counted(unreadable, 'row')}`,
    repeated > 0 && `repeats an earlier row's in ${counted(repeated, 'row')}`,
  ]
    .filter(Boolean)
    .join(' and ');
}

/** About a key that has no flaws. */
export function keyDoubts({ key, flaws, keyIsGuessed, passedOver }: Draft): string[] {
  if (flawsInWords(flaws)) return [];
  const whyNot = passedOver && flawsInWords(passedOver.flaws);
  return [
    ...(keyIsGuessed
      ? ['A guess: this tells the rows apart. It must also stay the same from file to file.']
      : []),
    ...(keyIsGuessed && key.some((column) => suggests(column, 'name'))
      ? ['No column has a code for each item. Keyed by its name, an item that is reworded becomes a new one.']
      : []),
    ...(whyNot ? [`"${passedOver.column.label}" would be the usual key, but it ${whyNot}.`] : []),
  ];
}

/** A first record with words among its numbers cannot be told from a header, except by its key. */
export function headerDoubt({ sample: { headerRow, records }, key: [column] }: Draft): string | undefined {
  const shapeOf = (text: string): string => text.replace(/\d+/g, '0');
  const header = column?.place.from ?? '';
  const isLikeKey =
    column && /\d/.test(header) && records.some((row) => shapeOf(textAt(row, column)) === shapeOf(header));
  return headerRow && isLikeKey ? `The header "${header}" looks like a key.` : undefined;
}

export function rowDoubts({ ignored, itemKind }: Draft): string[] {
  const some = (rows: Cell[][]): string => {
    const example = (rows[0] ?? [])
      .map((cell) => cellText(cell).trim())
      .filter(Boolean)
      .join(' ');
    return `${counted(rows.length, 'row')}, such as "${example.slice(0, 50)}"`;
  };
  const { found = [], unruled = [] } = ignored ?? {};
  return [
    ...(itemKind
      ? [`The rows are of several kinds. Those that start with ${itemKind} seem to be the items.`]
      : []),
    ...[...found].flatMap(([look, rows]) => {
      const ruled = rows.filter((row) => !unruled.includes(row));
      return ruled.length > 0 ? [`Skips what looks like ${LOOKS[look]}: ${some(ruled)}.`] : [];
    }),
    ...(unruled.length > 0 ? [`No simple rule tells these from the items: ${some(unruled)}.`] : []),
  ];
}
