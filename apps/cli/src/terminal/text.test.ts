import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { shellWord, shorten, table, visible } from './text';

test('what a terminal would obey is spelled out', () => {
  expect(visible('a\x1b]0;title\x07\x9b2J\r\nb\u202e')).toBe(
    'a\\u001b]0;title\\u0007\\u009b2J\\r\\nb\\u202e',
  );
  expect(visible('Кабель 32" 😀')).toBe('Кабель 32" 😀');
});

test('JSON keeps its meaning when it is made visible', () => {
  const anyText = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...'\\"\x7f\x85\u2028\u2067\n'),
      fc.string({ unit: 'binary', maxLength: 1 }),
    ),
  });
  fc.assert(
    fc.property(anyText, (text) => JSON.parse(visible(JSON.stringify(text))) === text),
    { seed: 1 },
  );
});

test('a suggested word reaches the program as it was meant', () => {
  const words = ['plain', 'two words', "it's", '$HOME', '', '*', 'a;b'];
  const printed = execFileSync('sh', ['-c', `printf '%s\\n' ${words.map(shellWord).join(' ')}`]).toString();
  expect(printed.split('\n').slice(0, -1)).toEqual(words);
});

test('shortening splits no character', () => {
  expect(shorten('ab😀cd', 4)).toBe('ab…');
});

test('tables are aligned on what is printed', () => {
  expect(table(['A', 'B'], [['x\ny', '1']])).toEqual([{ tone: 'strong', text: 'A     B' }, 'x\\ny  1']);
});
