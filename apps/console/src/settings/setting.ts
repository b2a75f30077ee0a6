import type { Mistake } from '@feedwright/client';

type Change<Value> = (present: Value | undefined) => Value | undefined;

/**
 * One place in a definition, with its value and the mistakes that `define` finds there. A change copies
 * all around it, so whatever has no control is saved as it was loaded.
 */
export class Setting<Value> {
  constructor(
    readonly value: Value | undefined,
    private readonly apply: (change: Change<unknown>) => void,
    /** At this place or below it, with paths that start here. */
    readonly mistakes: Mistake[] = [],
  ) {}

  update(change: Change<Value>): void {
    // Only values of this type are ever put here.
    this.apply((present) => change(present as Value | undefined));
  }

  /** `undefined` takes the setting out. */
  set(value: Value | undefined): void {
    this.apply(() => value);
  }

  at<Key extends keyof Value & string>(key: Key): Setting<NonNullable<Value[Key]>> {
    const own = (parent: Value | undefined): Value[Key] | undefined =>
      parent && Object.hasOwn(parent, key) ? parent[key] : undefined;
    return new Setting(
      own(this.value) ?? undefined,
      (change) => this.update((parent) => withEntry(parent, key, change(own(parent)))),
      this.mistakes.flatMap(({ path: [first, ...path], ...mistake }) =>
        first === key ? { ...mistake, path } : [],
      ),
    );
  }

  /** For a setting whose absence means something: the first change starts from that meaning. */
  or(meaning: Value): Setting<Value> {
    return new Setting(
      this.value ?? meaning,
      (change) => this.apply((present) => change(present ?? meaning)),
      this.mistakes,
    );
  }
}

function withEntry<Parent>(parent: Parent | undefined, key: string, value: unknown): Parent | undefined {
  if (!parent && value === undefined) return undefined;
  const entries = Object.entries({ ...parent, [key]: value }).filter(([, one]) => one !== undefined);
  // A parent that lacks a required setting is refused by `define`, at its place.
  return Object.fromEntries(entries) as Parent;
}
