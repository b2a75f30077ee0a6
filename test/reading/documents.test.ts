import { checkDefinition, parseDefinition } from '@feedwright/api/definitions/index';
import { feedSpec, useReading } from '@feedwright/testing/reading';

const { read } = useReading();

const tag = (name: string, ...content: string[]) => `<${name}>${content.join('')}</${name.split(' ')[0]}>`;

test.each([
  ['XML', (cell) => tag('all', tag('i', tag('sku', 'A'), tag('title', cell), tag('price', cell)))],
  ['HTML', (cell) => `<table><tr><td>sku<td>title<td>price<tr><td>A<td>${cell}<td>${cell}</table>`],
])('in %s, raised cents are a text and no price', async (_, file) => {
  const { problems } = await read(file('7<sup>95</sup>'));
  expect(problems).toMatchObject([{ code: 'cell.several_values', field: 'price' }]);
  const asText = await read(file('7<sup>95</sup>'), feedSpec({ columns: { title: 'title' } }));
  expect(asText.rows).toEqual([['A', '7⁹⁵']]);
});

test('an object in place of a value does not clear the field', async () => {
  const { problems } = await read('[{"sku":"A","title":{"en":"Tea"},"price":{"net":1,"gross":2}}]');
  expect(problems.map(({ code, message }) => [code, message])).toEqual([
    ['cell.several_values', 'title holds en, and no value of its own.'],
    ['cell.several_values', 'price holds net and gross, and no value of its own.'],
  ]);
});

test("a row that has not changed takes the next file's value from outside the record", async () => {
  const spec = feedSpec({ columns: { title: '/all/brand', price: 'price' } });
  const file = (brand) => tag('all', tag('i', tag('sku', 'A'), tag('price', '1')), tag('brand', brand));
  const { accepted } = await read(file('Acme'), spec);
  expect((await read(file('Apex'), spec, { previous: accepted })).rows).toEqual([['A', 'Apex', '1.00']]);
});

test('define refuses a selector that is not understood, also on an optional column', () => {
  const definition = parseDefinition(`
catalogs: { c: { key: [sku], fields: { sku: { type: text }, cost: { type: decimal } } } }
feeds: { f: { catalog: c, mode: partial, columns: { cost: { from: 'cost[@kind!=rrp]', optional: true } } } }`);
  expect(checkDefinition(definition)).toMatchObject([
    { path: ['feeds', 'f', 'columns', 'cost'], message: expect.stringContaining('not understood') },
  ]);
});
