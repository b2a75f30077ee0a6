import type { CatalogDefinition, Field } from '@feedwright/contracts';
import { compilePattern, readLiteral } from '@feedwright/values';
import type { Path } from './document';
import { didYouMean, type Mistake } from './mistakes';

/** Collects the mistakes under one part of a definition. */
export class Checks {
  constructor(
    readonly mistakes: Mistake[] = [],
    private readonly path: Path = [],
  ) {}

  at(...parts: Path): Checks {
    return new Checks(this.mistakes, [...this.path, ...parts]);
  }

  fail(message: string): void {
    this.mistakes.push({ path: this.path, message });
  }

  /** The catalog or field of this name; its absence is a mistake. */
  find<Entry>(kind: 'catalog' | 'field', name: string, entries: Record<string, Entry>): Entry | undefined {
    if (Object.hasOwn(entries, name)) return entries[name];
    this.fail(`There is no ${kind} "${name}".${didYouMean(name, Object.keys(entries))}`);
    return undefined;
  }

  field(name: string, catalog: CatalogDefinition): Field | undefined {
    return this.find('field', name, catalog.fields);
  }

  pattern(source: string | undefined): void {
    try {
      if (source !== undefined) compilePattern(source);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const lookaround = /\(\?<?[=!]|\\[1-9k]/.test(source ?? '');
      this.fail(`${error.message}.${lookaround ? ' Lookarounds and backreferences are not supported.' : ''}`);
    }
  }

  /** The canonical value, if the text is a valid one. */
  literal(field: Field, text: string | null, options?: { key: boolean }): string | undefined {
    const result = readLiteral(field, text, options);
    if ('value' in result) return result.value ?? undefined;
    this.fail(result.problem.message);
    return undefined;
  }

  distinct(names: readonly string[]): void {
    const seen = new Set<string>();
    names.forEach((name, index) => {
      if (seen.has(name)) this.at(index).fail(`"${name}" is listed twice.`);
      seen.add(name);
    });
  }
}
