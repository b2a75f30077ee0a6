import type { Placeholder } from './api';

/** Shorter values, such as `true` or `acme`, are no secrets, and occur in other words. */
const SECRET_LENGTH_MIN = 8;

// An address is stored without the spaces at its ends, and sent with some characters escaped.
function spellingsOf({ value }: Placeholder): string[] {
  const text = value.trim();
  return text.length < SECRET_LENGTH_MIN ? [] : [text, encodeURI(text)];
}

const isAllOf = (text: string, { value }: Placeholder): boolean => value.trim() === text.trim();

export const occursIn = (text: string, placeholder: Placeholder): boolean =>
  isAllOf(text, placeholder) || spellingsOf(placeholder).some((spelling) => text.includes(spelling));

/** The text with `${NAME}` in place of whatever came from a variable. Of two for one value, the first counts. */
export const withVariables = (text: string, placeholders: readonly Placeholder[]): string =>
  placeholders.find((placeholder) => isAllOf(text, placeholder))?.shown ??
  placeholders
    .flatMap((placeholder) => spellingsOf(placeholder).map((value) => ({ ...placeholder, value })))
    .sort((one, other) => other.value.length - one.value.length)
    .reduce((rest, { value, shown }) => rest.replaceAll(value, () => shown), text);
