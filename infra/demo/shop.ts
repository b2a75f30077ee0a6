import { feedwright, HOME, say, startAfresh } from './terminal';

const EXAMPLE = 'examples/shop';
const ON_SALE = `
  SELECT b.name AS brand, title, sku, label, string_agg(from_quantity || ': ' || amount, ', ' ORDER BY from_quantity) AS prices,
    (SELECT count(*) FROM shop.images WHERE product_id = p.id) AS images
  FROM shop.products p JOIN shop.brands b ON b.id = brand_id
  JOIN shop.variants v ON product_id = p.id JOIN shop.prices ON variant_id = v.id
  GROUP BY b.name, p.id, v.id ORDER BY 1, 2, 3`;

startAfresh();

say("1. Make the shop's own tables, and describe them and three suppliers' files.");
feedwright(`psql --quiet --file ${EXAMPLE}/schema.sql`);
feedwright(`define ${EXAMPLE}/feedwright.yaml`);

say('2. A Shopify export fills products, variants, prices and images in one transaction.');
feedwright(`import ${EXAMPLE}/outfitter-monday.csv --feed outfitter --yes`);

say('3. A workbook has a sheet for each brand, and a column for each price break.');
feedwright(`import ${EXAMPLE}/tools.xlsx --feed tools --yes`);

say('4. A BMEcat file nests its prices and images.');
feedwright(`import ${EXAMPLE}/fasteners.xml --feed fasteners --yes`);

say('5. The next export changes a price, adds a size and drops an image.');
feedwright(`import ${EXAMPLE}/outfitter-tuesday.csv --feed outfitter --yes`);

say('6. This is what the shop now sells.');
feedwright(`psql --command "${ON_SALE}"`);

say('Look around:');
console.log(`  export FEEDWRIGHT_HOME=${HOME}\n  npx feedwright psql\n  npx feedwright serve`);
