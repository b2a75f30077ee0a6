import { randomUUID } from 'node:crypto';
import type { DefinitionFile, Placeholder } from '@feedwright/contracts';

const MENTION = /\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?/g;

/** For text that `define` must read back as it is. */
export const escapeVariables = (text: string): string => text.replaceAll('${', () => '$${');

export interface FilledFile {
  file: DefinitionFile;
  /** Each setting that has a variable, and each variable alone, so that it is known wherever else it turns up. */
  placeholders: Placeholder[];
  mistakes: string[];
}

/**
 * Replaces each `${NAME}`. The YAML is parsed first, and each scalar that names a variable is written back as a
 * quoted string on as many lines as it had. So no value can become YAML, and the server's line numbers stay right.
 */
export async function fillVariables(
  { name, text }: DefinitionFile,
  env: Record<string, string | undefined>,
): Promise<FilledFile> {
  const filled: FilledFile = { file: { name, text }, placeholders: [], mistakes: [] };
  if (!text.includes('${')) return filled;
  const { parseDocument, visit } = await import('yaml');

  // Braces would end a plain scalar in `{ url: ${URL} }`, so a word stands in for each mention while parsing.
  const mentions: { written: string; variable: string | undefined }[] = [];
  const word = `x${randomUUID().slice(0, 8)}`;
  const standIn = new RegExp(`${word}(\\d+)x`, 'g');
  const marked = text.replace(
    MENTION,
    (written, variable?: string) => `${word}${mentions.push({ written, variable }) - 1}x`,
  );
  const restored = (part: string): string =>
    part.replace(standIn, (_, place: string) => mentions[Number(place)]?.written ?? '');

  function valueOf(place: number, offset: number): string {
    const { written, variable } = mentions[place] ?? {};
    if (written === '$${') return '${';
    const value = variable && Object.hasOwn(env, variable) ? env[variable] : undefined;
    if (variable && value !== undefined) {
      filled.placeholders.push({ value, shown: `\${${variable}}` });
      return value;
    }
    const fault = variable
      ? `${variable} is not set.`
      : 'Write a variable as ${NAME}, or the text ${ as $${.';
    filled.mistakes.push(`${name}, line ${marked.slice(0, offset).split('\n').length}: ${fault}`);
    return '';
  }

  const document = parseDocument(marked, { schema: 'failsafe' });
  // The server explains a syntax error, and needs no values for that.
  if (document.errors.length > 0)
    return { ...filled, file: { name, text: marked.replace(standIn, 'variable') } };
  let [result, done] = ['', 0];
  visit(document, {
    Scalar(_key, { value: scalar, range }) {
      if (typeof scalar !== 'string' || !scalar.includes(word) || !range) return;
      const [start, end] = range;
      const value = scalar.replace(standIn, (_, place: string) => valueOf(Number(place), start));
      filled.placeholders.push({ value, shown: restored(scalar) });
      const lineBreaks = marked.slice(start, end).replace(/[^\n]/g, '');
      result += restored(marked.slice(done, start)) + JSON.stringify(value) + lineBreaks;
      done = end;
    },
  });
  return { ...filled, file: { name, text: result + restored(marked.slice(done)) } };
}
