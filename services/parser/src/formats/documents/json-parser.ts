import type { Cell, Limits } from '@feedwright/contracts';
import { messageOf } from '@feedwright/runtime';
import { none } from 'stream-chain/defs.js';
import { jsonParser as tokenizer, type Token } from 'stream-json/core/parser.js';
import { boundedText, checkDepth, checkUnfinished } from '../bounds';
import { refused, SEND_AGAIN } from '../refusals';
import type { TextParser } from '../text';
import { withoutExponent } from '../without-exponent';
import { JSON_ROOT, type TreeListener } from './tree';

/** The name of an element of an array that is itself in an array, and so has no key. */
const NESTED_ITEM = 'item';

/** Strict JSON, or several JSON values in a row. Numbers never pass through a float. */
export function jsonParser(listener: TreeListener, limits: Limits): TextParser {
  // Both bounds are checked here, where the refusal can name the limit.
  const unbounded = { maxDepth: Infinity, maxPackedLength: Infinity };
  const tokenize = tokenizer({ streamValues: false, jsonStreaming: true, ...unbounded });
  const tree = new TreeOfTokens(listener, limits);
  let line = 1;
  let unfinished = 0;

  function take(text: string | typeof none): void {
    let tokens: Token[];
    try {
      // The types omit that `none` ends the input, and allow a promise that this tokenizer never returns.
      const result = tokenize(text as string) as { values: Token[] } | typeof none;
      tokens = result === none ? [] : result.values;
    } catch (error) {
      if (text === none)
        throw refused('file.malformed', 'The JSON is cut short.', { line, hint: SEND_AGAIN });
      const cause = messageOf(error).replace(/^Parser (cannot parse input:|has) /, '');
      throw refused('file.malformed', `The JSON is not valid at line ${line}: ${cause}.`, {
        line,
        hint: 'Ask the supplier to correct the document.',
      });
    }
    if (tokens.length > 0) unfinished = 0;
    for (const token of tokens) tree.take(token);
  }

  return {
    write(text) {
      checkUnfinished((unfinished += text.length), limits);
      // Line by line, because the tokenizer does not say where it failed.
      let start = 0;
      for (let end; (end = text.indexOf('\n', start) + 1) > 0; start = end, line++)
        take(text.slice(start, end));
      take(text.slice(start));
    },
    end: () => take(none),
  };
}

interface Container {
  /** The name of the next element: an object's latest key, or what an array repeats. */
  name: string;
  isArray: boolean;
  isEmpty: boolean;
}

class TreeOfTokens {
  private readonly parents: Container[] = [];
  private current: Container = { name: JSON_ROOT, isArray: false, isEmpty: true };

  constructor(
    private readonly listener: TreeListener,
    private readonly limits: Limits,
  ) {}

  take(token: Token): void {
    switch (token.name) {
      case 'keyValue':
        this.current.name = token.value;
        return;
      case 'stringValue':
      case 'trueValue':
      case 'falseValue':
      case 'nullValue':
        return this.leaf(token.value ?? '');
      case 'numberValue': {
        const value = withoutExponent(boundedText(token.value, this.limits));
        return this.leaf(value === undefined ? token.value : { type: 'number', value });
      }
      case 'startObject':
        this.open();
        return this.enter('', false);
      case 'endObject':
        this.leave();
        return this.listener.close();
      case 'startArray':
        if (!this.current.isArray) return this.enter(this.current.name, true);
        this.open();
        return this.enter(NESTED_ITEM, true);
      case 'endArray':
        // An empty array still shows that its path exists.
        if (this.current.isEmpty) this.leaf('');
        this.leave();
        if (this.current.isArray) this.listener.close();
        return;
      default:
    }
  }

  private open(): void {
    this.current.isEmpty = false;
    this.listener.open(this.current.name, undefined, this.current.isArray);
  }

  private leaf(cell: Cell): void {
    this.open();
    this.listener.value(cell);
    this.listener.close();
  }

  private enter(name: string, isArray: boolean): void {
    checkDepth(this.parents.push(this.current), this.limits);
    this.current = { name, isArray, isEmpty: true };
  }

  private leave(): void {
    this.current = this.parents.pop() ?? this.current;
  }
}
