/** A spreadsheet's name for a column: index 0 is `A`, and 26 is `AA`. */
export function columnLetter(index: number): string {
  return (
    (index < 26 ? '' : columnLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
  );
}
export function columnIndex(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** Headers are equal whatever their case, spacing, line breaks and Unicode form. */
export const foldHeader = (header: string): string =>
  header
    .normalize('NFKC')
    .replace(/[\s\p{Cf}]/gu, '')
    .toUpperCase()
    .toLowerCase();
