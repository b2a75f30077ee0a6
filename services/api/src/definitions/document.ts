import type { DefinitionFile } from '@feedwright/contracts';
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
} from 'yaml';

export type Path = readonly (string | number)[];

/** One text without a name, or several files. */
export type Source = string | readonly DefinitionFile[];

export const documentsOf = (source: Source): DefinitionDocument[] =>
  typeof source === 'string'
    ? [new DefinitionDocument(source)]
    : source.map(({ name, text }) => new DefinitionDocument(text, name));

/** A definition's text, in which every scalar but null is still the text that was typed. */
export class DefinitionDocument {
  private readonly lines = new LineCounter();
  private readonly document: Document.Parsed;

  constructor(
    text: string,
    readonly file = '',
  ) {
    // The failsafe schema knows no numbers or booleans, so 00123, 1.10 and no stay as they are.
    this.document = parseDocument(text, {
      schema: 'failsafe',
      customTags: ['null'],
      merge: true,
      stringKeys: true,
      prettyErrors: false,
      lineCounter: this.lines,
    });
    visit(this.document, {
      Scalar(key, node) {
        // No list in a definition holds nulls, so `emptyValues: [NULL]` means the word.
        if (typeof key === 'number' && node.value === null) node.value = node.source;
      },
    });
  }

  get syntaxErrors(): { line: number; message: string }[] {
    return [...this.document.errors, ...this.document.warnings].map(({ code, message, pos }) => ({
      line: this.lines.linePos(pos[0]).line,
      message: `${code === 'MULTIPLE_DOCS' ? 'Put everything in one document, without "---" between parts' : message}.${
        code === 'BAD_DQ_ESCAPE' ? " Write patterns in 'single quotes'." : ''
      }`,
    }));
  }

  /** Throws a ReferenceError on an unknown alias, or on aliases that multiply without bound. */
  contents(): unknown {
    return this.document.toJS({ maxAliasCount: 5_000 });
  }

  /** The line of the deepest part of the path that the text has, and how many parts that is. */
  locate(path: Path): { line: number | undefined; depth: number } {
    let node: unknown = this.document.contents;
    let line: number | undefined;
    let depth = 0;
    for (const part of path) {
      if (isAlias(node)) node = node.resolve(this.document);
      const pair = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && key.value === part)
        : undefined;
      const marker = isSeq(node) && typeof part === 'number' ? node.items[part] : pair?.key;
      if (!isNode(marker) || !marker.range) break;
      line = this.lines.linePos(marker.range[0]).line;
      node = pair ? pair.value : marker;
      depth++;
    }
    return { line, depth };
  }
}
