# A shop's catalog, and the price list that one wholesaler sends each day.
catalogs:
  products:
    key: [sku]
    publish: [price, stock] # the values that change events may carry
    fields:
      sku: { type: text }
      title: { type: text, required: true, maxLength: 200, owner: shared }
      price: { type: decimal, scale: 2, min: 0 }
      stock: { type: integer, min: 0 }

feeds:
  wholesaler:
    catalog: products
    mode: snapshot # each file lists everything, so an item that is missing is deactivated
    columns:
      sku: Article
      title: Name
      price: Net price
      stock: In stock
    file: { decimal: ',' }
    guards: { maxMissing: 10%, maxJump: { price: 50% } }
