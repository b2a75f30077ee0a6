import type pg from 'pg';
import type { Queryable } from './session';

// SQL_ASCII converts nothing, and so stores any text.
const HOLDS_ANY_TEXT = `SELECT WHERE getdatabaseencoding() IN ('UTF8', 'SQL_ASCII')`;

// Only the server knows its conversions, so it tries each byte, and each sequence that the EUC encodings can have.
const LIST_CHARACTERS = `
  DO $$
  DECLARE
    multibyte boolean := pg_encoding_max_length(pg_char_to_encoding(getdatabaseencoding())) > 1;
    code integer;
    known bytea := '';
  BEGIN
    FOR code IN
      SELECT generate_series(128, 255) WHERE NOT multibyte
      UNION ALL
      SELECT (lead << 8) + last FROM generate_series(161, 254) AS last, (
        SELECT 142 UNION ALL SELECT shift + byte FROM generate_series(161, 254) AS byte, unnest('{0,36608}'::int[]) AS shift
      ) AS leads (lead) WHERE multibyte
    LOOP
      BEGIN
        known := known || convert(decode(to_hex(code), 'hex'), getdatabaseencoding(), 'UTF8');
      EXCEPTION WHEN data_exception THEN NULL;
      END;
    END LOOP;
    PERFORM set_config('feedwright.characters', encode(known, 'hex'), false);
  END $$`;
const CHARACTERS = `SELECT decode(current_setting('feedwright.characters'), 'hex') AS known`;

/** Matches a character that the database's encoding lacks. Gives nothing if it has them all. */
export async function findUnstorable(client: pg.ClientBase): Promise<RegExp | undefined> {
  if ((await client.query(HOLDS_ANY_TEXT)).rowCount) return undefined;
  await client.query(LIST_CHARACTERS);
  const { rows } = await client.query<{ known: Buffer }>(CHARACTERS);
  return new RegExp(`[^\\p{ASCII}${rows[0]?.known.toString()}]`, 'u');
}

/**
 * A message or a file's name, or JSON that holds some, with each character that the database lacks spelled as
 * <U+20AC>. Never use it for an item's values: those are stored unchanged or refused.
 */
export function storable(db: Queryable, text: string): string {
  const unstorable = db.unstorable();
  return unstorable ? text.replace(new RegExp(unstorable, 'gu'), spellOut) : text;
}

// Messages cut long values short with an ellipsis.
const spellOut = (character: string): string =>
  character === '…' ? '...' : `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
