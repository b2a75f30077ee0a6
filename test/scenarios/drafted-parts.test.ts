import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();

/** Drafts a definition from the file, defines it, and imports the file with it. */
async function drafted(text: string, options = {}) {
  const shop = await installation.shop();
  const input = { file: Buffer.from(text), fileName: 'acme', ...options };
  const { yaml, definition } = await shop.api.call('POST /v1/drafts', input);
  await shop.api.call('POST /v1/definition', { text: yaml });
  expect(await shop.import('acme', text)).toMatchObject({ status: 'reconciled', problems: [] });
  const keys = Object.fromEntries(
    Object.entries(definition.catalogs).map(([name, { key }]) => [name, key.join(' ')]),
  );
  /** Some fields of each item on sale. */
  async function items(catalog: string, ...fields: string[]) {
    const page = await shop.api.call('GET /v1/catalogs/{catalog}/items', { catalog });
    return page.items.map(({ values }) => fields.map((field) => values[field] ?? '-').join(' ')).sort();
  }
  return { shop, keys, items, feed: definition.feeds.acme! };
}

describe('a Shopify export', () => {
  const HEADER =
    'Handle,Title,Body (HTML),Tags,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Inventory Qty,Variant Price,Variant Compare At Price,Image Src,Image Position,Google Shopping / MPN,Variant Image,Cost per item,Status';
  const CAP = 'cap,Cap,,,Title,Default Title,,,007,1,9.00,,,,,,,draft';
  const monday = csv(
    HEADER,
    'shirt,Shirt,"<p>Linen,\nwashed</p>","new, sale",Size,S,Colour,Red,S-1,4,39.00,49.00,a.jpg,1,M1,a.jpg,20.00,active',
    'shirt,,,,,M,,Red,S-2,0,42.00,,b.jpg,2,M2,,21.00,',
    'shirt,,,,,,,,,,,,c.jpg,3,,,,',
    CAP,
  );

  test('is drafted as products, variants and images, and the next one ends an offer and drops an image', async () => {
    const { shop, keys, items, feed } = await drafted(monday);
    expect(keys).toEqual({ products: 'handle', variants: 'sku', images: 'product url' });
    expect(feed.also!.variants!.guards!.maxJump).toMatchObject({ price: '50%' });
    expect(await items('products', 'handle', 'tags', 'option1_name')).toEqual([
      'cap - Title',
      'shirt new,sale Size',
    ]);
    expect(
      await items('variants', 'product', 'sku', 'price', 'compare_at_price', 'google_shopping_mpn'),
    ).toEqual(['cap 007 9.00 - -', 'shirt S-1 39.00 49.00 M1', 'shirt S-2 42.00 - M2']);

    const tuesday = monday.replace('49.00', '').replace(/^.*c\.jpg.*\n/m, '');
    await shop.approve(await shop.send('acme', tuesday), 'mass-deactivation');
    expect(await items('variants', 'compare_at_price')).toEqual(['-', '-', '-']);
    expect(await items('images', 'url', 'position')).toEqual(['a.jpg 1', 'b.jpg 2']);
  });

  test('without SKUs, and with the newer headers, has its variants keyed by their options', async () => {
    const { keys, items } = await drafted(
      csv(
        'Title,URL handle,SKU,Option1 name,Option1 value,Option2 name,Option2 value,Price,Product image URL',
        'Shirt,shirt,,Size,38,Colour,Red,39.00,a.jpg',
        ',shirt,,,38,,Blue,39.00,a.jpg',
        ',shirt,,,,,,,b.jpg',
        'Cap,cap,C-1,Size,56,,,9.00,',
      ),
    );
    expect(keys).toEqual({ products: 'url_handle', variants: 'product options', images: 'product url' });
    expect(await items('variants', 'product', 'options')).toEqual([
      'cap 56',
      'shirt 38 / Blue',
      'shirt 38 / Red',
    ]);
    expect(await items('images', 'url')).toEqual(['a.jpg', 'b.jpg']);
  });

  test.each([{ flat: true }, { key: ['Variant SKU'] }])('stays one catalog with %j', async (options) => {
    expect(Object.keys((await drafted(csv(HEADER, CAP), options)).keys)).toEqual(['products']);
  });
});

describe('a WooCommerce export', () => {
  const HEADER =
    'ID,Type,SKU,Name,Date sale price starts,Stock,Sale price,Regular price,Categories,Images,Parent,Attribute 1 name,Attribute 1 value(s)';

  test('gives each variation to its parent', async () => {
    const { shop, keys, items } = await drafted(
      csv(
        HEADER,
        '10,variable,tee,Tee,,,,,"Tops, Sale","a.jpg, b.jpg",,Colour,"Red, Blue"',
        '11,"simple, virtual",song,Song,,,2,3,Music,,,,',
        '12,variation,tee-red,Tee - Red,,4,,20,,a.jpg,tee,Colour,Red',
        '13,"variation, virtual",tee-blue,Tee - Blue,,parent,15,20,,,tee,Colour,Blue',
      ),
    );
    expect(keys).toEqual({ products: 'sku', variants: 'sku', images: 'product url' });
    expect(await items('products', 'sku', 'regular_price')).toEqual(['song 3.00', 'tee -']);
    expect(await items('variants', 'product', 'sku', 'image')).toEqual([
      'tee tee-blue -',
      'tee tee-red a.jpg',
    ]);
    expect(await items('images', 'product', 'url', 'position')).toEqual(['tee a.jpg 1', 'tee b.jpg 2']);

    await shop.import('acme', csv(HEADER, '11,simple,song,Song,2027-03-04 0:00:00,,2,3,Music,,,,'));
    expect(await items('products', 'date_sale_price_starts')).toEqual(['-', '2027-03-04 0:00:00']);
  });

  test('names a product without a SKU by its id, as its variations do', async () => {
    const { keys, items } = await drafted(
      csv(
        HEADER,
        '10,variable,,Tee,,,,,,a.jpg,,Colour,Red',
        '11,variable,cap,Cap,,,,,,c.jpg,,Colour,Red',
        '12,variation,,Tee - Red,,,,20,,a.jpg,id:10,Colour,Red',
        '13,variation,cap,Cap - Red,,,,9,,,cap,Colour,Red',
      ),
    );
    expect(keys).toMatchObject({ products: 'code', variants: 'id' });
    expect(await items('variants', 'product', 'id')).toEqual(['cap 13', 'id:10 12']);
    expect(await items('images', 'product', 'url')).toEqual(['cap c.jpg', 'id:10 a.jpg']);
  });
});

describe('a document', () => {
  test('in JSON gets three levels, and a list field for plain values', async () => {
    const price = (min_qty: number, amount: number) => ({ currency: 'EUR', min_qty, amount });
    const products = [
      {
        id: 'P1',
        name: 'Lamp',
        tags: ['new', 'sale'],
        images: ['a.jpg', 'b.jpg', 'a.jpg'],
        categories: [
          { id: 7, name: 'Light' },
          { id: 8, name: 'Office' },
        ],
        variants: [
          { title: 'Small', sku: 'L-1', prices: [price(1, 9.5), price(10, 8)] },
          { title: 'Large', sku: 'L-2', prices: [price(1, 12)] },
        ],
      },
      {
        id: 'P2',
        name: 'Desk',
        categories: [{ id: 8, name: 'Office' }],
        tags: [],
        images: [],
        variants: [{ title: 'Small', sku: 'D-1', prices: [] }],
      },
    ];
    const { keys, items } = await drafted(JSON.stringify({ products }));
    expect(keys).toEqual({
      products: 'id',
      images: 'product url',
      categories: 'product id',
      variants: 'sku',
      prices: 'variant currency min_qty',
    });
    expect(await items('products', 'id', 'tags')).toEqual(['P1 new,sale', 'P2 ']);
    expect(await items('variants', 'product', 'sku', 'title')).toEqual([
      'P1 L-1 Small',
      'P1 L-2 Large',
      'P2 D-1 Small',
    ]);
    expect(await items('prices', 'variant', 'min_qty', 'amount')).toEqual([
      'L-1 1 9.50',
      'L-1 10 8.00',
      'L-2 1 12.00',
    ]);
    expect(await items('images', 'url', 'position')).toEqual(['a.jpg 1', 'b.jpg 2']);
  });

  test('in XML keeps a column for each kind of element, and keys variants without a code by their options', async () => {
    const variant = (size: string) =>
      `<variant size="${size}" colour="Red"><price type="net">5.00</price><price type="rrp">9.00</price></variant>`;
    const item = (id: string, inner: string) =>
      `<product id="${id}"><param name="Cloth">Wool</param>${inner}</product>`;
    const { keys, items } = await drafted(
      `<shop>${item('A1', `<variants>${variant('S')}${variant('M')}</variants><images><image src="a.jpg"/></images>`)}${item('A2', `<variants>${variant('S')}</variants>`)}</shop>`,
    );
    expect(keys).toEqual({ products: 'id', variants: 'product size colour', images: 'product src' });
    expect(await items('products', 'id', 'param_cloth')).toEqual(['A1 Wool', 'A2 Wool']);
    expect(await items('variants', 'product', 'size', 'price_net', 'price_rrp')).toEqual([
      'A1 M 5.00 9.00',
      'A1 S 5.00 9.00',
      'A2 S 5.00 9.00',
    ]);
  });

  test('in BMEcat gets a catalog for its price breaks, where no lower bound means one piece', async () => {
    const price = (type: string, amount: string, bound = '') =>
      `<ARTICLE_PRICE price_type="${type}"><PRICE_AMOUNT>${amount}</PRICE_AMOUNT>${bound && `<LOWER_BOUND>${bound}</LOWER_BOUND>`}</ARTICLE_PRICE>`;
    const prices = price('net_list', '1.250', '1') + price('net_list', '1.100', '20') + price('nrp', '2.000');
    const { keys, items } = await drafted(
      `<BMECAT><T_NEW_CATALOG><ARTICLE><SUPPLIER_AID>01</SUPPLIER_AID><ARTICLE_PRICE_DETAILS>${prices}</ARTICLE_PRICE_DETAILS></ARTICLE></T_NEW_CATALOG></BMECAT>`,
    );
    expect(keys).toEqual({ products: 'sku', prices: 'product price_type lower_bound' });
    expect(await items('prices', 'price_type', 'lower_bound', 'price_amount')).toEqual([
      'net_list 1 1.25',
      'net_list 20 1.10',
      'nrp 1 2.00',
    ]);
  });
});
