import { readdirSync, readFileSync } from 'node:fs';
import { publishedEventSchema, recordedEventSchema } from '..';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import * as z from 'zod';
import { asyncApiDocument, incompatibilities, pipelineSchemas, publishedSchemas } from './index';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const current = { ...publishedSchemas(), ...pipelineSchemas() };
const released = Object.fromEntries(
  readdirSync('docs/schemas').map((file) => [file.replace(/\.json$/, ''), readJson(`docs/schemas/${file}`)]),
);
const samples = readFileSync('contracts/samples/events.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const nameOf = ({ type, event }) => type ?? `${event.type}.v${event.version}`;

test.each(Object.keys(released))('%s has not changed incompatibly since its release', (name) => {
  expect(incompatibilities(released[name], current[name])).toEqual([]);
});

test('the published documents are those that "npm run schemas" writes', () => {
  expect(released).toEqual(current);
  expect(readJson('docs/asyncapi.json')).toEqual(asyncApiDocument());
});

test('every event type and version has a stored sample', () => {
  expect(new Set(samples.map(nameOf))).toEqual(new Set(Object.keys(current)));
});

test.each(samples.map((sample) => [nameOf(sample), sample]))(
  'a stored %s is still read whole',
  (name, sample) => {
    expect((sample.event ? recordedEventSchema : publishedEventSchema).parse(sample)).toEqual(sample);
    const ajv = addFormats(new Ajv({ allowUnionTypes: true }));
    ajv.validate(released[name], sample);
    expect(ajv.errors).toBeNull();
  },
);

describe('the compatibility check', () => {
  const before = z.object({ rows: z.int(), description: z.string(), mode: z.enum(['a', 'b']) });
  const check = (after) =>
    incompatibilities(...[before, after].map((data) => z.toJSONSchema(z.object({ data }), { io: 'input' })));

  test.each([
    ['a new optional property', before.extend({ note: z.string().optional() })],
    ['new wording', before.extend({ rows: z.int().describe('How many') })],
    [
      'a new choice in an open list',
      before.extend({ mode: z.enum(['a', 'b', 'c']).describe('Later releases may add names') }),
    ],
    ['another order', before.extend({ mode: z.enum(['b', 'a']) })],
  ])('accepts %s', (_change, after) => expect(check(after)).toEqual([]));

  test.each([
    ['a new required property', before.extend({ note: z.string() }), 'required was changed'],
    ['a removed property', before.omit({ description: true }), 'properties/description was removed'],
    ['a property made optional', before.partial({ rows: true }), 'required was changed'],
    ['another type', before.extend({ description: z.boolean() }), 'properties/description/type was changed'],
    [
      'a new constraint',
      before.extend({ description: z.string().max(9) }),
      'properties/description/maxLength was added',
    ],
    [
      'a choice gone from an open list',
      before.extend({ mode: z.enum(['a', 'c']).describe('Later releases may add names') }),
      'properties/mode/enum was changed',
    ],
    ['a new choice', before.extend({ mode: z.enum(['a', 'b', 'c']) }), 'properties/mode/enum was changed'],
  ])('refuses %s', (_change, after, finding) =>
    expect(check(after)).toContain(`#/properties/data/${finding}`),
  );

  test('refuses the removal of an event', () => {
    expect(incompatibilities(released['ImportApplied.v1'], undefined)).toEqual(['# was removed']);
  });
});
