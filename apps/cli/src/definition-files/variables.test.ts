import { parse } from 'yaml';
import { escapeVariables, fillVariables } from './variables';

const fill = (text: string, env = {}) => fillVariables({ name: 'feeds.yaml', text }, env);
const read = (text: string) => parse(text, { schema: 'failsafe' });

const FORMS = [
  'a: <${V}>',
  'a: "<${V}>"',
  "a: '<${V}>' # ${UNSET}",
  'a: &anchor <${V}>',
  'a: |-\n  <${V}>',
  'a: >-\n  <${V}>\n\n',
  'a:\n  <${V}>',
];
const VALUES = [
  '',
  'x\nb: evil',
  '", b: "evil',
  "' }",
  '*anchor',
  '${V}',
  '$&',
  '# no',
  '\\',
  'ü \u2028\x85\t😀 ',
];

test.each(FORMS)('a value stays a value in %j, and later lines keep their numbers', async (form) => {
  for (const V of VALUES) {
    const text = `${form}\nb: { c: \${V}, d: [\${V}] }\n`;
    const { file, mistakes } = await fill(text, { V });
    expect([read(file.text), mistakes]).toEqual([{ a: `<${V}>`, b: { c: V, d: [V] } }, []]);
    expect(file.text.split('\n')).toHaveLength(text.split('\n').length);
  }
});

test('a variable that is unset or misspelt names its line', async () => {
  expect((await fill('a: 1\nb: ${UNSET}\nc: ${A:-b}\nd: ${toString}')).mistakes).toEqual([
    'feeds.yaml, line 2: UNSET is not set.',
    expect.stringContaining('line 3: Write a variable as'),
    'feeds.yaml, line 4: toString is not set.',
  ]);
});

test.each(['${A}', '$${A}', '$$${', 'US$ {x}'])(
  '%s comes back as it was once it is escaped',
  async (value) => {
    const { file } = await fill(escapeVariables(JSON.stringify({ value })), { A: 'no' });
    expect(read(file.text)).toEqual({ value });
  },
);
