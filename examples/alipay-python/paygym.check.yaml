provider: alipay
start: .venv/bin/python -B app.py
env:
  ALIPAY_APP_PRIVATE_KEY: $ALIPAY_APP_PRIVATE_KEY_PKCS1
  ALIPAY_TIMEOUT_MS: $GATEWAY_TIMEOUT_MS
  SITE_URL: $APP_BASE_URL
  DATABASE: $DATA_DIR/tickets.db
  SECRET_KEY: only-for-testing

login:
  customer: { post: /login, form: { name: mei, password: mei-password } }
  other-customer: { post: /login, form: { name: jun, password: jun-password } }

order: { post: /orders, form: { ticket: student }, id: id, price: 40.50 }
pay: POST /orders/$id/qr
read:
  get: /orders/$id
  state: status
  unpaid: [new, waiting]
  handed-over: tickets
refresh: POST /orders/$id/poll
jobs: none
