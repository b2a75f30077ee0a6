import type { LineFormat } from '@feedwright/catalog';
import { changeDetailsWriter, itemJson } from './item-json';

const layout: LineFormat = {
  key: ['sku', 'size'],
  fields: [],
  cleared: [],
  publish: ['título', 'sale', 'stock', 'price'],
  types: {
    sku: 'text',
    size: 'integer',
    título: 'text',
    sale: 'boolean',
    stock: 'integer',
    price: 'decimal',
  },
};

test.each(['', 'plain', '24"', 'a\\b', 'two\nlines\x00\x1f\x7f', 'чёрный 😀\u2028', '\ud83d'])(
  'an item with the text %j is written as JSON.stringify would',
  (text) => {
    const names = { tenant: 'tea', catalog: 'products', supplier: text };
    const item = itemJson(layout, names);
    expect(item.keyOf([text, '42'])).toBe(JSON.stringify([text, text, 42]));
    expect(item.dataOf([text, '42'], 3, '"active":true', [text, 'false', '9007199254740993', null])).toBe(
      JSON.stringify({
        ...names,
        key: { sku: text, size: 42 },
        version: 3,
        active: true,
        values: { título: text, sale: false, stock: '9007199254740993', price: null },
      }),
    );
  },
);

test('each change lists its own fields, whatever the one before it had', () => {
  const detailsOf = changeDetailsWriter({ importId: null, layout });
  for (const fields of [[], ['a'], ['a'], ['b'], ['b', 'a'], ['b'], []]) {
    const written = fields.map((field) => ({ field, effect: 'written' as const, old: null, new: '1' }));
    expect(JSON.parse(`{${detailsOf({ kind: 'changed', key: [], row: null, fields: written })}}`)).toEqual({
      importId: null,
      fields,
    });
  }
});
