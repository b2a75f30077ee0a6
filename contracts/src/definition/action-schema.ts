import * as z from 'zod';
import { literal } from './names';

const oneOrMore = z.union([literal.transform((text) => [text]), z.array(literal).min(1)]);

export const actionSchema = z.strictObject({
  from: oneOrMore.describe('The header of the column that says what each row does, or its alternatives'),
  upsert: oneOrMore.describe("The words for a row that adds or changes its item; '' is an empty cell"),
  deactivate: oneOrMore.describe('The words for a row that takes its item off sale'),
});
