import { csv } from './shop';

/** A shop whose feeds `north` and `south` each fill three catalogs from one file. */
export const FAMILIES = {
  sql: 'CREATE TABLE public.sizes (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text UNIQUE)',
  definition: `
catalogs:
  ranges:
    key: [handle]
    fields: { handle: { type: text }, title: { type: text } }
  variants:
    belongsTo: range
    key: [sku]
    fields:
      sku: { type: text }
      range: { type: reference, to: ranges }
      size: { type: reference, to: { table: public.sizes, match: name, onMissing: create } }
      price: { type: decimal, scale: 2 }
  images:
    belongsTo: range
    key: [range, url]
    fields: { range: { type: reference, to: ranges }, url: { type: text } }
feeds:
${['north', 'south'].map(feedNamed).join('')}`,
  monday: fileOf('lamp,Lamp,L-1,S,10.00,a.jpg|b.jpg|c.jpg', 'lamp,,L-2,M,12.00,', 'lamp,,L-3,M,14.00,'),
  /** The lamp itself is unchanged. */
  tuesday: fileOf('lamp,Lamp,L-1,S,11.00,a.jpg', 'lamp,,L-4,XL,16.00,'),
};

function fileOf(...rows: string[]): Buffer {
  return Buffer.from(csv('handle,title,sku,size,price,images', ...rows));
}

function feedNamed(name: string): string {
  return `  ${name}:
    catalog: ranges
    mode: snapshot
    onDuplicate: merge
    also:
      variants:
        columns: { sku: sku, range: handle, size: size, price: price }
      images:
        each: { split: images, by: '|' }
        columns: { range: handle, url: $value }
        missing: { delete: true }
`;
}
