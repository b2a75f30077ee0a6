import type { Limits } from '@feedwright/contracts';
import { SaxesParser } from 'saxes';
import { checkDepth, checkUnfinished } from '../bounds';
import { refused, SEND_AGAIN } from '../refusals';
import type { TextParser } from '../text';
import type { TreeListener } from './tree';

const MESSAGE_CHARACTERS_MAX = 200;

/**
 * Strict XML. saxes skips a DTD without reading it, so nothing is fetched and no entity is expanded.
 * saxen, which reads workbooks faster, refuses names outside ASCII and so cannot serve here.
 */
export function xmlParser(listener: TreeListener, limits: Limits): TextParser {
  const parser = new SaxesParser();
  let depth = 0;
  let unfinished = 0;
  let stage: 'before' | 'within' | 'ending' = 'before';
  parser.on('opentag', ({ name, attributes }) => {
    unfinished = 0;
    checkDepth(++depth, limits);
    listener.open(name, attributes);
  });
  parser.on('text', (text) => listener.value(text));
  parser.on('cdata', (text) => listener.value(text));
  parser.on('closetag', () => {
    depth--;
    listener.close();
  });
  parser.on('error', ({ message }) => {
    const { line, column } = parser;
    if (stage === 'ending') {
      throw refused('file.malformed', 'The XML document is cut short.', { line, hint: SEND_AGAIN });
    }
    const cause = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, MESSAGE_CHARACTERS_MAX);
    throw refused(
      'file.malformed',
      `The XML is not well-formed at line ${line}, column ${column}: ${cause}.`,
      {
        line,
        hint: cause.includes('entity')
          ? 'A plain & must be written &amp;. Entities that a DTD declares are never expanded.'
          : 'Ask the supplier to correct the document.',
      },
    );
  });
  return {
    write(text) {
      checkUnfinished((unfinished += text.length), limits);
      // Scripts often print an empty line before the XML declaration, where XML allows none.
      const rest = stage === 'before' ? text.trimStart() : text;
      parser.line += text.slice(0, text.length - rest.length).split('\n').length - 1;
      if (rest !== '') stage = 'within';
      parser.write(rest);
    },
    end() {
      stage = 'ending';
      parser.close();
    },
  };
}
