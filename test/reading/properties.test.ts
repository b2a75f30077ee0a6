import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readJson } from '@feedwright/blobs';
import { parseFile } from '@feedwright/parser';
import { feedSpec, useReading, valuesOf } from '@feedwright/testing/reading';
import { shopSpec, SHOPIFY, SHOPIFY_HEADER, tablesOf } from '@feedwright/testing/shop-reading';
import { validateRecords } from '@feedwright/validator';
import fc from 'fast-check';

const SEED = 20270102;
const { pool, read, upload } = useReading();

/** Cuts the next files at arbitrary bytes, given as fractions, where the product would guess row boundaries. */
let cuts = [];
const work = pool.work;
pool.work = (signal, use) =>
  work(signal, (job) =>
    use({
      ...job,
      async run(name, input) {
        const output = await job.run(name, input);
        if (name !== 'findLayout' || output.splitPoints.length !== 2) return output;
        const [start, end] = output.splitPoints;
        const inner = cuts.map((cut) => start + Math.floor(((end - start) * cut) / 100));
        return { ...output, splitPoints: [...new Set([start, ...inner, end])].sort((a, b) => a - b) };
      },
    }),
  );
const anyCuts = fc.array(fc.nat(99), { maxLength: 3 });
const lineBreak = fc.constantFrom('\n', '\r\n', '\r');

describe('a random table in a random dialect reads back equal', () => {
  const fields = { sku: { type: 'text' }, title: { type: 'text' }, note: { type: 'text' } };
  const piece = fc.constantFrom(
    'a',
    'Z9',
    'é',
    'ß',
    ' ',
    ',',
    ';',
    '\t',
    '|',
    '"',
    '""',
    '\n',
    '\\',
    '\\N',
    '00',
    '#',
  );
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join('').trim());
  const ENCODERS = {
    'utf-8': (content) => Buffer.from(content),
    marked: (content) => Buffer.from(`\ufeff${content}`),
    'utf-16': (content) => Buffer.from(`\ufeff${content}`, 'utf16le'),
    'windows-1252': (content) => Buffer.from(content, 'latin1'),
  };
  const anyFile = fc.record({
    rows: fc.array(
      fc.record({ title: text, note: text, end: lineBreak, quoted: fc.boolean(), gap: fc.boolean() }),
    ),
    order: fc.shuffledSubarray(['sku', 'title', 'note', 'unused'], { minLength: 4 }),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    encoding: fc.constantFrom(...Object.keys(ENCODERS)),
    titleRows: fc.nat(2),
    packed: fc.boolean(),
    closed: fc.boolean(),
  });

  function write({ rows, order, delimiter, encoding, titleRows, packed, closed }) {
    const spell = (cell, quoted) =>
      quoted || /^"|\n/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
    const lines = rows.map((row, index) => {
      const cells = order.map((name) => spell({ ...row, sku: `K${index}`, unused: 'x' }[name], row.quoted));
      return row.end.repeat(row.gap ? 2 : 1) + cells.join(delimiter);
    });
    const content =
      'Price list\n'.repeat(titleRows) + order.join(delimiter) + lines.join('') + (closed ? '\n' : '');
    return packed ? gzipSync(ENCODERS[encoding](content)) : ENCODERS[encoding](content);
  }

  test('wherever it is cut for parallel reading', () =>
    fc.assert(
      fc.asyncProperty(anyFile, anyCuts, async (file, at) => {
        cuts = at;
        const settings = file.encoding === 'windows-1252' ? { encoding: file.encoding } : {};
        const { rows, set, problems } = await read(write(file), feedSpec({ file: settings }, { fields }));
        expect(problems).toEqual([]);
        expect(rows).toEqual(
          file.rows.map(({ title, note }, index) => [`K${index}`, title || null, note || null]),
        );
        let rowNumber = file.titleRows + 1;
        expect(rows.map((_, index) => set.rowNumberAt(index))).toEqual(
          file.rows.map(({ gap }) => (rowNumber += gap ? 2 : 1)),
        );
      }),
      { seed: SEED, numRuns: 40 },
    ));
});

const KEYS = ['A', 'B', 'C', 'D', 'E', 'F'];

/** All that a caller can see of a reading. */
async function observe({ set, rows, counts, problems, groups, ignored, reading }) {
  const odd = rows?.map((_, index) => index).filter((index) => index % 2) ?? [];
  return {
    rows,
    counts,
    problems,
    groups,
    ignored,
    reading,
    set: set && {
      hash: set.contentHash,
      odd: await valuesOf(set, odd),
      rowNumbers: rows.map((_, index) => set.rowNumberAt(index)),
      keys: KEYS.map((key) => [set.indexOf(key), set.rowThatMayHide(key)]),
      withheld: [...set.withheldIdentities],
      unreadable: set.unreadableKeys,
    },
  };
}

describe('the reading cache', () => {
  const fields = { sku: { type: 'text' }, title: { type: 'text' }, price: { type: 'decimal' } };
  const row = fc
    .tuple(
      fc.constantFrom(...KEYS),
      fc.constantFrom('x', 'y', '32"', '"two\nlines"', '"holds\nA;x;1\nrow"', '"a\r\n\r\nb"'),
      fc.constantFrom('1', '1', '2', '', '1,234', '0,5', 'free', '1;2'),
    )
    .map((cells) => cells.join(';'));
  const anyLine = fc.oneof(
    { weight: 8, arbitrary: row },
    fc.constantFrom('', 'A;x;1', 'Heading', 'F;"open;1', 'E;x;0.25'),
  );
  const twoDays = fc.array(fc.tuple(anyLine, lineBreak), { minLength: 4, maxLength: 12 }).chain((lines) => {
    const day = fc.shuffledSubarray(lines, { minLength: 3 });
    return fc.tuple(day, day).map((days) => days.map((own) => `sku;title;price\n${own.flat().join('')}`));
  });

  function harm(folder, how, which) {
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const { parentPath, name } = files.sort((a, b) => a.name.localeCompare(b.name))[which % files.length];
    rmSync(join(parentPath, name));
    if (how === 'damaged') writeFileSync(join(parentPath, name), 'damaged');
  }

  test('changes no result, whether it is whole, damaged or deleted', async () => {
    let cached = 0;
    const anyCase = fc.record({
      days: twoDays,
      again: fc.nat(4).map((n) => n === 0),
      onDuplicate: fc.constantFrom('reject', 'first', 'last', 'merge'),
      fate: fc.constantFrom('whole', 'whole', 'whole', 'damaged', 'deleted'),
      which: fc.nat(20),
    });
    const property = fc.asyncProperty(
      anyCase,
      anyCuts,
      async ({ days, again, onDuplicate, fate, which }, at) => {
        const spec = feedSpec(
          { onInvalid: 'skip', onDuplicate, ignoreRows: { matching: { sku: '^Head' } } },
          { fields },
        );
        const today = days[again ? 0 : 1];
        cuts = [];
        const expected = await observe(await read(today, spec));
        cuts = at;
        const yesterday = await read(days[0], spec);
        if (fate !== 'whole') harm(yesterday.folder, fate, which);
        if (yesterday.accepted && expected.set) cached++;
        expect(await observe(await read(today, spec, { previous: yesterday.accepted }))).toEqual(expected);
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 70 });
    expect(cached).toBeGreaterThan(35);
  });

  test.each(['in order', 'reversed'])(
    'changes nothing over many blocks of a file that comes %s',
    async (order) => {
      cuts = [];
      const text = (index) => {
        if (index % 9_001 === 0) return `"${'long\n'.repeat(12_000)}"`;
        if (index % 5_003 === 0) return '"holds\nK1;Some words that make a row longer;1\nrow"';
        return index % 97 ? 'Some words that make a row longer' : '"two\r\nlines, 3"" wide"';
      };
      const day = (changed) =>
        Array.from({ length: 40_000 }, (_, index) => `K${index};${text(index)};${changed(index) ? 2 : 1}`);
      const content = (lines) => `sku;title;price\n${lines.join('\r\n')}`;
      const spec = feedSpec({}, { fields });
      const yesterday = await read(content(day(() => false)), spec);
      const lines = day(
        (index) => index % 41 === 0 || index === 15_009 || (index > 30_000 && index < 34_000),
      );
      lines.splice(20_000, 50);
      const today = content(order === 'reversed' ? lines.reverse() : lines);

      const cached = await read(today, spec, { previous: yesterday.accepted });
      expect(JSON.stringify(await observe(cached))).toBe(
        JSON.stringify(await observe(await read(today, spec))),
      );
      const { differs, gone } = await cached.set.changesSince(yesterday.accepted);
      expect([...differs].join('')).toBe(lines.map((line) => Number(line.endsWith('2'))).join(''));
      expect(gone).toEqual(Array.from({ length: 50 }, (_, index) => `K${20_000 + index}`));
    },
  );

  test('does not take a line inside a quoted cell for the record that it knows', async () => {
    cuts = [];
    const { accepted: previous } = await read('sku,title,price\nA,x,1\nZ,x,1\n');
    const { rows } = await read('sku,title,price\nB,"holds\nA,x,1\nrow",2\nZ,x,1\n', feedSpec(), {
      previous,
    });
    expect(rows).toEqual([
      ['B', 'holds\nA,x,1\nrow', '2.00'],
      ['Z', 'x', '1.00'],
    ]);
  });

  test('spares known records from being read again, unless the definition or header has changed', async () => {
    cuts = [];
    const content = 'sku,price,title\nA,1,x\nB,2,"two\nlines"\n';
    const { accepted: previous } = await read(content);
    const storesValues = async (today, spec = feedSpec()) =>
      readdirSync(join((await read(today, spec, { previous })).folder, 'parser')).some((name) =>
        name.startsWith('values'),
      );
    expect(await storesValues(`${content}\n`)).toBe(false);
    expect(await storesValues(`${content}C,3,x\n`)).toBe(true);
    expect(await storesValues(`${content}\n`, feedSpec({ onInvalid: 'skip' }))).toBe(true);
    expect(await storesValues(content.replace('sku,price,title', 'title,price,sku'))).toBe(true);
  });
});

describe('a file of families', () => {
  const HANDLES = ['a', 'b', 'c', 'd', 'e'];
  const often = (usual, ...rare) => fc.oneof({ weight: 14, arbitrary: usual }, fc.constantFrom(...rare));
  // The title and the brand follow from the handle, and a variant's code from its row, so few rows collide.
  const anyRow = fc.record({
    handle: fc.constantFrom(...HANDLES),
    title: often(fc.constantFrom('T', 'T', ''), 'Other'),
    brand: fc.constantFrom('B', ''),
    hasVariant: often(fc.constant(true), false),
    prices: fc.tuple(often(fc.constantFrom('1', '2', ''), 'free'), fc.constantFrom('3', '')),
    images: fc.subarray(['x', 'y', 'z']),
  });
  const twoDays = fc.array(anyRow, { minLength: 4, maxLength: 12 }).chain((all) => {
    const rows = all.map((row, at) => ({ ...row, sku: row.hasVariant ? `V${at}` : '' }));
    return fc.tuple(fc.shuffledSubarray(rows, { minLength: 3 }), fc.shuffledSubarray(rows, { minLength: 3 }));
  });
  const write = (rows) =>
    [
      SHOPIFY_HEADER,
      ...rows.map(({ handle, title, brand, sku, prices, images }) =>
        [handle, title, brand, sku, ...prices, images.join('|')].join(),
      ),
    ].join('\n');

  function model(rows) {
    const tables = { products: [], variants: [], prices: [], images: [] };
    const withheld = [];
    for (const handle of new Set(rows.map((row) => row.handle))) {
      const own = rows.filter((row) => row.handle === handle);
      const titles = new Set(own.map(({ title }) => title).filter(Boolean));
      const isBad = ({ sku, prices }) => prices.includes('free') || (!sku && prices.some(Boolean));
      if (titles.size !== 1 || own.some(isBad)) {
        withheld.push(handle);
        continue;
      }
      tables.products.push([handle, ...titles, ...(own.some(({ brand }) => brand) ? ['B'] : [])].join(' '));
      for (const { sku, prices } of own.filter((row) => row.sku)) {
        tables.variants.push(`${sku} ${handle}`);
        prices.forEach((price, at) => price && tables.prices.push(`${sku} ${[1, 10][at]} ${price}.00`));
      }
      for (const image of new Set(own.flatMap(({ images }) => images)))
        tables.images.push(`${handle} ${image}`);
    }
    return { tables: Object.values(tables).map((lines) => lines.sort()), withheld: withheld.sort() };
  }

  const observeAll = async (result) => [
    await observe(result),
    ...(await Promise.all(
      result.set.parts.map(async (set) => observe({ set, counts: set.counts, rows: await valuesOf(set) })),
    )),
  ];

  test('reads as the model says, warm as cold, and tells what changed in each part', async () => {
    const spec = shopSpec({ ...SHOPIFY, onInvalid: 'skip' });
    const seen = { accepted: 0, withheld: 0 };
    const property = fc.asyncProperty(twoDays, anyCuts, async ([before, now], at) => {
      cuts = [];
      const cold = await read(write(now), spec);
      const lines = Object.values(await tablesOf(cold.set));
      const expected = model(now);
      expect({
        tables: lines.map((own) => own.map((line) => line.replace(/^\d+ /, '')).sort()),
        withheld: [...cold.set.withheldIdentities].sort(),
      }).toEqual(expected);
      seen.accepted += cold.counts.accepted;
      seen.withheld += expected.withheld.length;
      expect(cold.counts.records).toBe(now.length);
      expect([...new Set(cold.problems.map(({ row }) => row))]).toEqual(
        now.flatMap(({ handle }, index) => (expected.withheld.includes(handle) ? index + 2 : [])),
      );

      cuts = at;
      const yesterday = await read(write(before), spec);
      const warm = await read(write(now), spec, { previous: yesterday.accepted });
      expect(await observeAll(warm)).toEqual(await observeAll(cold));
      const again = await read(write(now), spec, { previous: warm.accepted });
      expect(await observeAll(again)).toEqual(await observeAll(cold));

      const earlier = [yesterday.set, ...yesterday.set.parts];
      for (const [place, set] of [warm.set, ...warm.set.parts].entries()) {
        const known = (await valuesOf(earlier[place])).map(String);
        expect([...(await set.changesSince(yesterday.accepted)).differs]).toEqual(
          (await valuesOf(set)).map((values) => Number(!known.includes(String(values)))),
        );
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 30 });
    expect(Math.min(seen.accepted, seen.withheld)).toBeGreaterThan(15);
  });

  test('a chain of files reads as cold, and each tells what changed since any earlier one', async () => {
    const spec = shopSpec({ ...SHOPIFY, onInvalid: 'skip' });
    const family = (n, price) => `p${n},T,,V${n},${price},2,x|y${price}\np${n},,B${price},W${n},1,,\n`;
    const families = Array.from({ length: 40 }, (_, n) => family(n, 1));
    const edits = fc.array(fc.tuple(fc.nat(39), fc.constantFrom(1, 2, 3, 'bad', 'gone')), {
      minLength: 1,
      maxLength: 3,
    });
    const keysOf = (set) => Array.from({ length: set.counts.accepted }, (_, index) => set.identityAt(index));
    const days = [];
    for (const [changes, at] of fc.sample(fc.tuple(edits, anyCuts), { seed: SEED, numRuns: 6 })) {
      for (const [n, price] of changes) families[n] = price === 'gone' ? '' : family(n, price);
      const content = `${SHOPIFY_HEADER}\n${(days.length === 3 ? families.toReversed() : families).join('')}`;
      cuts = [];
      const cold = await read(content, spec);
      cuts = [50, ...at];
      const warm = await read(content, spec, { previous: days.at(-1)?.accepted });
      expect(await observeAll(warm)).toEqual(await observeAll(cold));

      for (const day of days) {
        for (const [place, set] of [warm.set, ...warm.set.parts].entries()) {
          const earlier = [day.set, ...day.set.parts][place];
          const known = (await valuesOf(earlier)).map(String);
          const { differs, gone } = await set.changesSince(day.accepted);
          expect([[...differs], gone.sort()]).toEqual([
            (await valuesOf(set)).map((values) => Number(!known.includes(String(values)))),
            [...keysOf(earlier), ...earlier.withheldIdentities].filter((key) => set.indexOf(key) < 0).sort(),
          ]);
        }
      }
      days.push(warm);
    }
    const { inherited, joined } = await readJson(await pool.blobs(), days.at(-1).accepted);
    expect([inherited.chain.files, joined.length]).toEqual([5, 4]);
  });

  test('costs no parsing for known rows, and no reading for items that merge as before', async () => {
    cuts = [];
    const spec = shopSpec(SHOPIFY);
    const content = `${SHOPIFY_HEADER}\na,T,,V1,1,2,x|y\na,,B,V2,1,,\na,,,,,,\n`;
    const { accepted: previous } = await read(content, spec);
    const blobs = await pool.blobs();
    const file = await upload(`${content}\n`, 'sent/');
    const { parsed } = await parseFile(pool, { spec, file, previous, blobPrefix: 'read/' });
    expect(JSON.stringify(await readJson(blobs, parsed))).not.toContain('read/values');
    // With no stored values and no file, any attempt to read a record fails.
    await blobs.deleteUnder('sent/');
    const { counts } = await validateRecords(pool, { parsed, blobPrefix: 'judged/' });
    expect(counts).toEqual({ records: 3, accepted: 1, rejected: 0, ignored: 2 });
  });
});

test('any bytes after a header give the same answer however they are cut, with every record accounted for', () => {
  const pieces = [
    'A',
    'B',
    '1',
    ',',
    ',',
    ',x,1\n',
    '"',
    '""',
    ',"',
    '\n',
    '\r',
    '\r\n',
    ' ',
    '\t',
    '\0',
    '\xc3\xa9',
    '\xc2\xa0',
  ];
  const noise = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' });
  return fc.assert(
    fc.asyncProperty(noise, anyCuts, async (body, at) => {
      const content = Buffer.from(`sku,title,price\n${body.join('')}`, 'latin1');
      const spec = feedSpec({ onInvalid: 'skip' });
      cuts = [];
      const whole = await observe(await read(content, spec));
      cuts = at;
      expect(await observe(await read(content, spec))).toEqual(whole);
      const { accepted, rejected, ignored, records } = whole.counts;
      expect([whole.rows?.length ?? accepted, accepted + rejected + ignored]).toEqual([accepted, records]);
      if (whole.set) expect(new Set(whole.problems.map(({ row }) => row)).size).toBe(rejected);
    }),
    { seed: SEED, numRuns: 60 },
  );
});

test('under changing headings, filled values and rates, a warm reading equals a cold one and a model', async () => {
  const fields = {
    sku: { type: 'text' },
    title: { type: 'text' },
    group: { type: 'text' },
    price: { type: 'integer' },
  };
  const feed = {
    inputs: { model: { from: 'Model', fillDown: true }, cost: { from: 'Cost', type: 'integer' } },
    lookups: { fx: { values: { USD: 1 } } },
    where: "coalesce($heading, '-') != 'Toys'",
    columns: {
      title: { from: 'Title', fillDown: 'Model' },
      group: '$heading',
      price: { compute: "cost * lookup('fx', 'USD')" },
    },
  };
  const specAt = (rate) => ({
    ...feedSpec(feed, { fields }),
    lookups: { fx: { type: 'number', entries: [['USD', String(rate)]] } },
  });
  const line = fc.record({
    heading: fc.constantFrom('', '', '', 'Tools', 'Garden', 'Toys'),
    model: fc.constantFrom('', '', 'M1', 'M2'),
    title: fc.constantFrom('', '', 'Saw', 'two\nlines'),
  });
  const day = fc.record({
    edits: fc.array(fc.tuple(fc.nat(11), line), { maxLength: 2 }),
    rate: fc.constantFrom(1, 1, 1, 2),
    cuts: anyCuts,
  });

  function expected(lines, rate) {
    let [group, model, title] = [null, '', null];
    return lines.flatMap((own, at) => {
      if (own.heading) [group, model, title] = [own.heading, '', null];
      const continues = model !== '' && [model, ''].includes(own.model);
      [model, title] = [own.model || model, own.title || (continues ? title : null)];
      return group === 'Toys' ? [] : [[`K${at}`, title, group, String(at * rate)]];
    });
  }

  let recognised = 0;
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 12, maxLength: 12 }),
    fc.array(day, { minLength: 3, maxLength: 3 }),
    async (first, days) => {
      const lines = [...first];
      let previous;
      for (const { edits, rate, cuts: dayCuts } of days) {
        for (const [at, edited] of edits) lines[at] = edited;
        const rows = lines.map(
          ({ heading, model, title }, at) => `${heading && `${heading}\n`}K${at},${model},"${title}",${at}\n`,
        );
        const content = `sku,Model,Title,Cost\n${rows.join('')}`;
        cuts = dayCuts;
        const warm = await read(content, specAt(rate), { previous });
        cuts = [];
        const cold = await read(content, specAt(rate));
        expect(cold.rows).toEqual(expected(lines, rate));
        expect([warm.rows, warm.counts, warm.ignored, warm.set.contentHash]).toEqual([
          cold.rows,
          cold.counts,
          cold.ignored,
          cold.set.contentHash,
        ]);
        const storedBytes = async ({ blobs, accepted }) =>
          (await readJson(blobs, accepted)).segments.reduce(
            (sum, { values }) => sum + (values?.bytes ?? 0),
            0,
          );
        if ((await storedBytes(warm)) < (await storedBytes(cold))) recognised++;
        previous = warm.accepted;
      }
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 20 });
  expect(recognised).toBeGreaterThan(5);
});
