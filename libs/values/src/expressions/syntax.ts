import jsep from 'jsep';

/** `at` is the index of a node's first character. */
export type Node =
  | { type: 'number' | 'text'; at: number; text: string }
  | { type: 'name'; at: number; name: string }
  | { type: 'constant'; at: number; value: boolean | null }
  | { type: 'list'; at: number; members: Node[] }
  /** A function or an operator. */
  | { type: 'call'; at: number; name: string; operands: Node[] };

/** What is wrong with an expression whatever the row, and where. */
export class ExpressionMistake extends Error {
  constructor(
    readonly at: number,
    message: string,
  ) {
    super(message);
  }
}

/** It bounds the depth of the parser's recursion, and the work on each row. */
const CHARACTERS_MAX = 2_000;

/** From the loosest to the tightest, as in SQL. */
const PRECEDENCE = [
  ['or', '||'],
  ['and', '&&'],
  ['not'],
  ['=', '!=', '<', '<=', '>', '>=', 'in', 'not in', '==', '<>'],
  ['+', '-'],
  ['*', '/'],
];
/** The spellings of other languages are parsed only so that the mistake can name the right one. */
const MEANT: Record<string, string> = {
  '||': 'or, or concat(…) to join texts',
  '&&': 'and',
  '==': '=',
  '<>': '!=',
};
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

const NUMBER = /\d+(?:\.\d+)?(?![\p{L}\d_.])/uy;
const TEXT = /'((?:[^']|'')*)'|"((?:[^"]|"")*)"/y;
const WORD = /[\p{L}_$][\p{L}\p{M}\p{N}_-]*/uy;

type Parser = jsep.HookScope;
/** jsep's own node for an operator, whose operands are the tokens made here. */
type Parsed = jsep.BinaryExpression | (jsep.Expression & { node?: Node; at: number });

/** jsep's hooks are global, so the parse that is under way is too. */
let current = { isName: (_word: string): boolean => false, tokenEnd: -1 };

jsep.removeAllBinaryOps();
jsep.removeAllUnaryOps();
PRECEDENCE.forEach((operators, level) => {
  for (const operator of operators) jsep.addBinaryOp(operator, level + 1, operator === 'not');
});
// jsep supplies precedence and argument lists. Its own tokens are JavaScript's, in which '\d' means 'd' and
// a name has no hyphen, and they do not say where they stand.
jsep.hooks.add('gobble-token', function (found) {
  const at = this.index;
  if (at === this.expr.length || ')]'.includes(this.char)) return;
  if (at === current.tokenEnd) this.throwError('An operator or a comma is missing');
  const node = readToken(this);
  found.node = { type: 'Token', node, at };
  this.gobbleSpaces();
  if (node) current.tokenEnd = this.index;
});

function take(parser: Parser, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = parser.index;
  const match = pattern.exec(parser.expr);
  if (match) parser.index = pattern.lastIndex;
  return match;
}

function readToken(parser: Parser): Node | undefined {
  const { index: at, char } = parser;
  const number = take(parser, NUMBER);
  if (number) return { type: 'number', at, text: number[0] };
  const text = take(parser, TEXT);
  if (text) return { type: 'text', at, text: (text[1] ?? text[2] ?? '').replaceAll(char + char, char) };
  const word = take(parser, WORD);
  if (word) return readWord(parser, word[0], at);

  if (char === '[') return { type: 'list', at, members: readList(parser, ']') };
  if (char === '(') {
    const [inner, second] = readList(parser, ')');
    if (inner && !second) return inner;
    throw new ExpressionMistake(at, 'Parentheses hold one value. A list is written [a, b]');
  }
  if (char === '-') {
    parser.index++;
    return { type: 'call', at, name: 'negate', operands: [treeOf(parser.gobbleToken(), at)] };
  }
  if (`'"`.includes(char)) return parser.throwError('This quote is never closed');
  return parser.throwError(/[\d.]/.test(char) ? 'Write a number like 12 or 0.99' : `Unexpected "${char}"`);
}

/** A field's name may hold hyphens, so `a-b` is a subtraction only if no name is spelled so. */
function readWord(parser: Parser, whole: string, at: number): Node | undefined {
  const parts = whole.split('-');
  while (parts.length > 1 && !current.isName(parts.join('-'))) parts.pop();
  const name = parts.join('-');
  parser.index = at + name.length;
  parser.gobbleSpaces();

  // jsep binds every prefix more tightly than "=". So "not" is left to be an operator with nothing to its left.
  if (name === 'not' && !current.isName(name)) return void (parser.index = at);
  if (parser.char === '(') return { type: 'call', at, name, operands: readList(parser, ')') };
  const value = current.isName(name) ? undefined : CONSTANTS.get(name);
  return value === undefined ? { type: 'name', at, name } : { type: 'constant', at, value };
}

function readList(parser: Parser, closing: string): Node[] {
  const at = parser.index++;
  // Its typings say that this gives one expression.
  const members = parser.gobbleArguments(closing.charCodeAt(0)) as unknown as jsep.PossibleExpression[];
  return members.map((member) => treeOf(member, at));
}

function treeOf(found: jsep.PossibleExpression, near: number): Node {
  const parsed = found as Parsed | undefined;
  if (parsed && 'node' in parsed && parsed.node) return parsed.node as Node;
  if (parsed?.type === 'Token')
    throw new ExpressionMistake(Number(parsed.at), 'Put "not …" in parentheses here');
  if (parsed?.type !== 'BinaryExpression')
    throw new ExpressionMistake(near, 'This is not one whole expression');

  const { operator: name, left, right } = parsed as jsep.BinaryExpression;
  if (name === 'not' && left.type === 'Token' && !left.node)
    return { type: 'call', at: Number(left.at), name, operands: [treeOf(right, near)] };
  const operands = [treeOf(left, near), treeOf(right, near)] as const;
  const mistake =
    name === 'not' ? 'An "and" or an "or" is missing' : MEANT[name] && `For "${name}", write ${MEANT[name]}`;
  if (mistake) throw new ExpressionMistake(operands[1].at, mistake);
  return { type: 'call', at: operands[0].at, name, operands: [...operands] };
}

/** Throws ExpressionMistake. */
export function parseExpression(source: string, isName: (word: string) => boolean): Node {
  if (source.length > CHARACTERS_MAX)
    throw new ExpressionMistake(CHARACTERS_MAX, `An expression may have ${CHARACTERS_MAX} characters`);
  current = { isName, tokenEnd: -1 };
  try {
    return treeOf(jsep(source), 0);
  } catch (error) {
    if (!(error instanceof Error && 'index' in error && 'description' in error)) throw error;
    throw new ExpressionMistake(Number(error.index), String(error.description));
  }
}
