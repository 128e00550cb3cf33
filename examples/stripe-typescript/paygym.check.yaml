provider: stripe
start: node --import tsx src/main.ts
env:
  STRIPE_SECRET_KEY: $STRIPE_API_KEY
  STRIPE_TIMEOUT_MS: $GATEWAY_TIMEOUT_MS
  ORDERS_FILE: $DATA_DIR/orders.json
  TOKEN_SECRET: only-for-testing
webhook: /stripe/webhook

login:
  customer: { post: /login, json: { email: ada@example.com, password: ada-password }, token: token }
  other-customer: { post: /login, json: { email: ben@example.com, password: ben-password }, token: token }
  staff: { post: /login, json: { email: sam@example.com, password: sam-password }, token: token }

order: { post: /orders, json: { amount: $amount, message: $name }, id: id }
pay: POST /orders/$id/pay
read:
  get: /orders/$id
  state: status
  handed-over: cards
  refunded-cents: refundedCents
refresh: POST /orders/$id/sync
cancel: POST /orders/$id/cancel
refund: { post: /orders/$id/refunds, json: { amount: $amount, requestId: $requestId } }
jobs: POST /jobs/reconcile
