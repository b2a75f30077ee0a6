import {
  FileRefused,
  foldHeader,
  isSheetPattern,
  problem,
  REPORT_SHEET,
  sheetChoice,
  sheetNamed,
  type FileSettings,
} from '@feedwright/contracts';
import type { Sheet } from '../formats/sheet';

type Setting = FileSettings['sheet'];

/** `*` is any text and `?` one character. It goes back only to the last `*`, so no name takes long. */
function fits(name: string, pattern: string): boolean {
  const [letters, marks] = [[...foldHeader(name)], [...foldHeader(pattern)]];
  let [at, mark, star, afterStar] = [0, 0, -1, 0];
  while (at < letters.length) {
    if (marks[mark] === '*') [star, afterStar] = [mark++, at];
    else if (marks[mark] === '?' || marks[mark] === letters[at]) [at, mark] = [at + 1, mark + 1];
    else if (star >= 0) [mark, at] = [star + 1, ++afterStar];
    else return false;
  }
  return marks.slice(mark).every((left) => left === '*');
}

/** Whether the setting covers a sheet with this name, be it hidden or not. */
export function asksFor(setting: Setting, name: string): boolean {
  const { wanted, unwanted } = sheetChoice(setting);
  const matches = (pattern: string): boolean => fits(name, pattern);
  return wanted.some(matches) && !unwanted.some(matches);
}

/** The sheets that the setting names in full. */
export const namedSheets = (setting: Setting): string[] =>
  sheetChoice(setting).wanted.filter((name) => !isSheetPattern(name));

/** A hidden sheet is often last year's list, so it is read only when the feed names it in full. */
export function allowedSheets(sheets: Sheet[], setting: Setting): Sheet[] {
  const visible = sheets.filter(({ hidden }) => !hidden);
  const isReport = sheets.length === 1 && sheets[0]?.name === REPORT_SHEET;
  if (setting === undefined || isReport || sheets.some(({ headers }) => headers))
    return visible.length > 0 ? visible : sheets;

  const named = namedSheets(setting).map((name) => sheetNamed(sheets, name) ?? refuse(name, sheets));
  if (typeof setting === 'string' && named.length > 0) return named;
  const allowed = sheets.filter(
    (sheet) => (!sheet.hidden || named.includes(sheet)) && asksFor(setting, sheet.name),
  );
  return allowed.length > 0 ? allowed : refuse([setting].flat().join('", "'), sheets);
}

function refuse(wanted: string, sheets: Sheet[]): never {
  const names = sheets.map(({ name }) => `"${name}"`).join(', ');
  throw new FileRefused([
    problem('sheet.not_found', `The workbook has no sheet "${wanted}". It has ${names}.`, {
      hint: "Correct file.sheet, or remove it to have the sheet found by the feed's columns.",
    }),
  ]);
}
