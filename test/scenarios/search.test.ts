import { csv, useInstallation } from '@feedwright/testing/installation';

const feed = { catalog: 'products', mode: 'partial' };
const DEFINITION = {
  catalogs: { products: { key: ['sku'], fields: { sku: { type: 'text' }, title: { type: 'text' } } } },
  feeds: { acme: feed, bolt: feed },
};

function useShop(encoding: string) {
  const installation = useInstallation('embedded', { encoding });
  return async (files: Record<string, string[]>) => {
    const shop = await installation.shop(DEFINITION);
    for (const [name, rows] of Object.entries(files)) await shop.import(name, csv('sku,title', ...rows));
    return async (search: string, limit = 100) => {
      const found: string[] = [];
      for await (const { items } of shop.api.pages('GET /v1/catalogs/{catalog}/items', {
        catalog: 'products',
        search,
        limit,
      }))
        found.push(
          ...items.map(({ supplier, key }) => (supplier === 'acme' ? key[0]! : `${supplier} ${key}`)),
        );
      return found.join();
    };
  };
}

describe('in UTF-8', () => {
  const shopWith = useShop('UTF8');

  test('case and accents count on neither side, and signs are only themselves', async () => {
    const titles = [
      'Crème',
      'CRE\u0300ME',
      'creme',
      'Weiß',
      'Łódź',
      'ЧЁРНЫЙ',
      '充电器',
      'a.c [x]^ 50% \\d',
      "abc's 500",
    ];
    const find = await shopWith({ acme: titles.map((title, place) => `${place},${title}`) });
    const expected = {
      creme: '0,1,2',
      CRÈME: '0,1,2',
      weiss: '3',
      lodz: '4',
      черный: '5',
      电器: '6',
      'a.c': '7',
      '[x]^ \\d': '7',
      '50%': '7',
      "500, c's": '8',
      'creme weiss': '',
      '/': '',
      ['é'.repeat(1_000)]: '',
    };
    for (const [search, keys] of Object.entries(expected))
      expect([search, await find(search)]).toEqual([search, keys]);
  });

  test('exact codes come first and once, wherever a page ends', async () => {
    const find = await shopWith({ acme: ['A,For M8', 'M8,Nut', 'M80,Bolt'], bolt: ['B,Like m8', 'M8,Nut'] });
    for (const limit of [1, 2, 3, 100]) expect(await find('m8', limit)).toBe('M8,bolt M8,A,M80,bolt B');
  });
});

describe.each(['LATIN1', 'SQL_ASCII'])('in %s', (encoding) => {
  const shopWith = useShop(encoding);

  test('accents do not count, and a character that it lacks finds nothing', async () => {
    const find = await shopWith({ acme: ['A,Crème', 'B,Creamy'] });
    expect([await find('creme'), await find('CRÈME'), await find('茶')]).toEqual(['A', 'A', '']);
  });
});
