// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { CheckProvider } from './provider.js';

export function sampleConfig(id: string, { sdkLines, sampleSettings }: CheckProvider): string {
  return `# How \`paygym check\` starts your app and shops in it. Every key is described in paygym's docs/check.md.
provider: ${id}

# Runs in this folder. The app must listen on $PORT. For an app that is already running, give "url" instead.
start: npm start
# ready: /health

# The app must call the simulator. Point its SDK there when the variable is set:
${sdkLines.replace(/^/gm, '#   ')}

${sampleSettings}

# Cookies are kept. Add "token: FIELD" for a bearer token. Remove this if the app has no logins.
login:
  customer: { post: /login, json: { email: ada@example.com, password: secret } }
  # other-customer: { post: /login, json: { email: ben@example.com, password: secret } }
  # staff: { headers: { authorization: Bearer staff-token } }

# "id" is the field of the answer with the order's id. If any price will do, send $amount ("19.90") or
# $cents (1990) in place of "price".
order: { post: /orders, json: { sku: mug, quantity: 1 }, id: id, price: 19.90 }

# The answer holds a redirect, a URL, a form, an order string, a QR code or a PaymentIntent's secret.
pay: POST /orders/$id/pay

read:
  get: /orders/$id
  state: status
  # paid: [settled]            # your own words; also unpaid, cancelled and refunded
  # handed-over: shipments     # a count or a list, which shows a second delivery
  # refunded-cents: refundedCents

# Each of these lets more scenarios run. Write "none" for what the app does not have, as in "refund: none".
# refresh: POST /orders/$id/sync
# cancel: POST /orders/$id/cancel
# refund: { post: /orders/$id/refunds, json: { amount: $amount, requestId: $requestId } }
# jobs: POST /jobs/run
# clock: { post: /test/clock, json: { advanceMs: $ms } }

# Routes for tests only, which make the write that hands an order over fail, and work again.
# break-hand-over: POST /test/orders/$id/break
# mend-hand-over: POST /test/orders/$id/mend
`;
}
