# The reference of alipay/page-pay/advanced, described as its own team would.
provider: alipay
start: node --import tsx src/server.ts
ready: /health
env:
  DATABASE_PATH: $DATA_DIR/app.db
  ALIPAY_TIMEOUT_MS: $GATEWAY_TIMEOUT_MS
  CLOCK_OFFSET_FILE: $CLOCK_OFFSET_FILE
  PAYMENT_POLL_INTERVAL_MS: 100
  JOB_INTERVAL_MS: 0
login:
  customer: { post: /api/login, json: { email: mei@example.com, password: oolong-2024 } }
  other-customer: { post: /api/login, json: { email: jun@example.com, password: oolong-2024 } }
  staff: { post: /api/login, json: { email: staff@example.com, password: oolong-2024 } }
order:
  - { post: /api/staff/products, as: staff, json: { sku: $key, name: $name, priceFen: $cents, stock: 5 } }
  - {
      post: /api/orders,
      json: { items: [{ sku: $key, quantity: 1 }], address: 18 Longjing Road },
      id: number,
    }
pay: POST /api/orders/$id/alipay
read:
  get: /api/orders/$id
  handed-over: shipments
  refunded-cents: refundedFen
refresh: POST /api/orders/$id/sync
cancel: POST /api/orders/$id/cancel
refund:
  { post: /api/staff/orders/$id/refunds, json: { amount: $amount, requestId: $requestId, reason: Damaged } }
jobs: POST /api/staff/jobs/run
