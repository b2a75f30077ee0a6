-- A shop's own tables. Nothing in them is made for Feedwright.
CREATE SCHEMA shop;

CREATE TABLE shop.suppliers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO shop.suppliers VALUES (1, 'Outfitter'), (2, 'Tool wholesaler'), (3, 'Fastener works');

CREATE TABLE shop.brands (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text NOT NULL UNIQUE);

CREATE TABLE shop.products (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  supplier_id integer NOT NULL REFERENCES shop.suppliers,
  handle text NOT NULL,
  title text NOT NULL,
  brand_id integer REFERENCES shop.brands,
  category text,
  on_sale boolean NOT NULL DEFAULT true,
  UNIQUE (supplier_id, handle)
);

CREATE TABLE shop.variants (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  product_id bigint NOT NULL REFERENCES shop.products,
  sku text NOT NULL UNIQUE,
  label text,
  stock integer,
  on_sale boolean NOT NULL DEFAULT true
);
CREATE INDEX ON shop.variants (product_id);

CREATE TABLE shop.prices (
  variant_id uuid NOT NULL REFERENCES shop.variants,
  from_quantity integer NOT NULL,
  amount numeric(10, 2) NOT NULL CHECK (amount > 0),
  PRIMARY KEY (variant_id, from_quantity)
);

CREATE TABLE shop.images (
  product_id bigint NOT NULL REFERENCES shop.products,
  url text NOT NULL,
  position integer,
  PRIMARY KEY (product_id, url)
);
