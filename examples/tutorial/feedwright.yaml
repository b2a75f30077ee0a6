catalogs:
  products:
    key: [sku]
    publish: [price, stock] # the values that events carry
    fields:
      sku: { type: text }
      title: { type: text, required: true }
      price: { type: decimal, scale: 2, min: 0 }
      stock: { type: integer }

feeds:
  hillside:
    catalog: products
    mode: snapshot # each file lists the whole range
    columns:
      sku: Art. no.
      title: Description
      price: Net price
      stock: { from: Stock, map: { sold out: 0 } }
    file: { decimal: ',' }
    ignoreRows: { empty: [Description, Net price] } # headings, such as "Beans"
    guards: { maxJump: { price: 50% } }
