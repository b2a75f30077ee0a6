import type { CorrectedFile } from '@feedwright/contracts/corrections';

export interface CellPlace {
  row: number;
  sheet?: string;
  field: string;
  /** What the file itself says there. */
  original: string;
}

export const correctedValue = (file: CorrectedFile, place: CellPlace): string | undefined =>
  file.valueAt(file.rowOf(place), place.field, () => [place.original]);
