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

describe('in the changes of an import', () => {
  const installation = useInstallation('embedded');
  const fields = {
    sku: { type: 'text' },
    stock: { type: 'integer' },
    title: { type: 'text' },
    note: { type: 'text' },
  };
  const file = (stock: number) =>
    csv(
      'sku,stock,title,note',
      ...[
        'A-100,#,Crème brûlée,',
        'B,#,Valvedge,',
        'C,#,Edge valve,Fits a drill',
        'D,#,"Чёрный 24"" a\\b",Valve for an edge',
      ].map((row) => row.replace('#', String(stock))),
    );

  test('a name is found by its words and a value by a part, for new items and for lines that lack the name', async () => {
    const shop = await installation.shop({
      catalogs: { products: { key: ['sku'], fields } },
      feeds: { acme: feed },
    });
    const [added, changed] = [await shop.import('acme', file(5)), await shop.import('acme', file(7))];
    async function find({ id }: { id: string }, search: string) {
      const found: unknown[] = [];
      for await (const { items } of shop.api.pages('GET /v1/imports/{id}/changes', { id, search, limit: 1 }))
        found.push(...items.map(({ key }) => key.sku));
      return found.join();
    }
    const expected = {
      'brulee CREME': ['A-100', 'A-100'],
      'creme a-100': ['A-100', 'A-100'],
      'valve edge': ['B,C', 'B,C'],
      'c edge valve': ['C', 'C'],
      'a\\b 24" черный': ['D', 'D'],
      'ITS A DR': ['C', ''],
      'drill fits': ['', ''],
      '7': ['', 'A-100,B,C,D'],
      '\\': ['D', 'D'],
    };
    for (const [search, keys] of Object.entries(expected))
      expect([search, await find(added, search), await find(changed, search)]).toEqual([search, ...keys]);
  });
});

describe.each(['LATIN1', 'SQL_ASCII'])('in %s', (encoding) => {
  const shopWith = useShop(encoding);

  test('accents do not count, and a character that it lacks finds nothing', async () => {
    const find = await shopWith({ acme: ['A,Crème', 'B,Creamy'] });
    expect([await find('creme'), await find('CRÈME'), await find('茶')]).toEqual(['A', 'A', '']);
  });
});
