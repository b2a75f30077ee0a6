import { InvalidArgumentError, type Command } from 'commander';
import { Failure } from '../failure';

/** For an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const wholeNumber =
  (min: number, max = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(
      `Use a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ' up'}.`,
    );
  };

/** For an option that takes names from a list: repeated, or with commas between. */
export const someOf =
  <Name extends string>(names: readonly Name[]) =>
  (text: string, earlier: Name[] = []): Name[] => [
    ...earlier,
    ...text.split(',').map((given) => {
      const name = names.find((known) => known === given.trim());
      if (!name) throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
      return name;
    }),
  ];

function importId(text: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) return text.toLowerCase();
  throw new Failure(
    'not_found',
    `There is no import ${text}. Give the whole id, as "feedwright imports" lists it.`,
  );
}

/** A command about one import. */
export const importCommand = (program: Command, name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument('<ID>', 'the import, as "feedwright imports" lists it', importId);

export const KEY_HELP = 'the item: one argument for each field of the key';
export const JOINED_KEY_HELP = 'a key of several fields has commas between them';
