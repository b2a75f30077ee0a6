import { InvalidArgumentError, type Command } from 'commander';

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

/** A command about one import. */
export const importCommand = (program: Command, name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument('<ID>', 'the import, as "feedwright imports" lists it');

export const KEY_HELP = 'the item: one argument for each field of the key';
