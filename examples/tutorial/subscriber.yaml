subscribers:
  shop:
    catalog: products
    webhook: { url: 'http://127.0.0.1:8091/', secret: shop }
    events: [item]
