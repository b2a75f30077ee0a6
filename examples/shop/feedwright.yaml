# Three suppliers, with three kinds of file, fill the four tables of schema.sql.
catalogs:
  products:
    table:
      name: shop.products
      idColumn: id
      supplierColumn: supplier_id
      supplierIds: { outfitter: 1, tools: 2, fasteners: 3 }
      activeColumn: on_sale
    key: [handle]
    publish: [title, brand]
    fields:
      handle: { type: text }
      title: { type: text, required: true, owner: shared }
      brand: { type: reference, column: brand_id, to: { table: shop.brands, match: name, onMissing: create } }
      category: { type: text }

  variants:
    table: { name: shop.variants, idColumn: id, activeColumn: on_sale }
    belongsTo: product
    key: [sku]
    publish: [product, stock]
    fields:
      sku: { type: text }
      product: { type: reference, to: products, column: product_id }
      label: { type: text }
      stock: { type: integer, min: 0 }

  prices:
    table: { name: shop.prices }
    belongsTo: variant
    key: [variant, from_quantity]
    publish: [amount]
    fields:
      variant: { type: reference, to: variants, column: variant_id }
      from_quantity: { type: integer, min: 1 }
      amount: { type: decimal, required: true }

  images:
    table: { name: shop.images }
    belongsTo: product
    key: [product, url]
    fields:
      product: { type: reference, to: products, column: product_id }
      url: { type: text }
      position: { type: integer }

feeds:
  # A Shopify export: a row for each variant or image, and the product's own values only on the first.
  outfitter:
    catalog: products
    mode: snapshot
    onDuplicate: merge
    columns: { handle: Handle, title: Title, brand: Vendor, category: Type }
    guards: { maxMissing: 25% }
    also:
      variants:
        columns: { sku: Variant SKU, product: Handle, label: Option1 Value, stock: Variant Inventory Qty }
      prices:
        columns: { variant: Variant SKU, from_quantity: { value: 1 }, amount: Variant Price }
        missing: { delete: true }
      images:
        columns: { product: Handle, url: Image Src, position: Image Position }
        missing: { delete: true }

  # A workbook with a sheet for each brand, headings between the rows, and a column for each price break.
  tools:
    catalog: products
    mode: snapshot
    file: { sheet: '*' }
    onDuplicate: merge
    columns:
      handle: { from: Model, fillDown: true }
      title: Name
      brand: $sheet
      category: $heading
    also:
      variants:
        columns: { sku: Article, product: { from: Model, fillDown: true }, label: Size, stock: Stock }
      prices:
        each: { columns: { 1: Net, 10: Net from 10 } }
        inputs: { cost: { from: $value, type: decimal } }
        columns: { variant: Article, from_quantity: $name, amount: { compute: 'ending(cost * 1.4, 0.90)' } }
        missing: { delete: true }

  # BMEcat: each article holds its prices and images.
  fasteners:
    catalog: products
    mode: snapshot
    file: { records: BMECAT/T_NEW_CATALOG/ARTICLE }
    columns:
      handle: SUPPLIER_AID
      title: ARTICLE_DETAILS/DESCRIPTION_SHORT
      brand: ARTICLE_DETAILS/MANUFACTURER_NAME
    also:
      variants:
        columns: { sku: SUPPLIER_AID, product: SUPPLIER_AID }
      prices:
        each: { path: 'ARTICLE_PRICE_DETAILS/ARTICLE_PRICE[@price_type=net_list]' }
        columns: { variant: ../../SUPPLIER_AID, from_quantity: LOWER_BOUND, amount: PRICE_AMOUNT }
        missing: { delete: true }
      images:
        each: { path: MIME_INFO/MIME }
        columns: { product: ../../SUPPLIER_AID, url: MIME_SOURCE, position: $index }
        missing: { delete: true }
