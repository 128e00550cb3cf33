// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { STATUS_CODES } from 'node:http';
import type { Result } from '../choices/responses.js';
import { type Route, targetOf } from '../choices/routes.js';
import type { Dialect } from '../dialect.js';
import { Ids } from '../ids.js';
import { block, headerLines, paragraphs } from '../markdown.js';
import { type Charge, type Customer, type Intent, Records, type Refund } from '../records.js';
import type { HeaderValues, JsonObject, WireResponse } from '../wire.js';

export const NOW_SECONDS = 1_780_000_000;

export const CHARGE: Charge = {
  id: 'ch_example',
  created: NOW_SECONDS,
  amount: 1250,
  currency: 'usd',
  amount_refunded: 0,
  status: 'succeeded',
  captured: true,
};
export const REFUND: Refund = {
  id: 're_example',
  created: NOW_SECONDS + 3600,
  amount: 400,
  currency: 'usd',
  charge: CHARGE.id,
};
export const CUSTOMER = {
  id: 'cus_example',
  created: NOW_SECONDS,
  email: 'zoe+shop@example.com',
  name: 'Zoë Marsh',
} satisfies Customer;
export const INTENT: Intent = {
  id: 'pi_example',
  created: NOW_SECONDS,
  amount: 4800,
  currency: 'jpy',
  customer: CUSTOMER.id,
  status: 'requires_payment_method',
};

interface ExampleRequest {
  route: Route;
  /** The simulator's id for what the URL names. */
  id?: string;
  fields?: JsonObject;
  headers?: HeaderValues;
}

/** Shows requests and responses, written by the same code that serves the wire. */
export class Examples {
  readonly ids: Ids;
  readonly records: Records;
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    this.ids = new Ids(dialect);
    this.records = new Records(dialect, this.ids);
    this.#dialect = dialect;
  }

  request({ route, id, fields, headers = {} }: ExampleRequest): string {
    const { encoding } = this.#dialect;
    const lines = [`${route.method} ${targetOf(route, id && this.ids.show(id))}`, ...headerLines(headers)];
    if (fields) lines.push(`Content-Type: ${encoding.contentType}`, '', encoding.write(fields));
    return block('http', lines.join('\n'));
  }

  response({ status, headers, body }: WireResponse): string {
    const head = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...headerLines(headers)];
    return block('http', [...head, '', JSON.stringify(body, null, 2)].join('\n'));
  }

  exchange(request: ExampleRequest, result: Result): string {
    return paragraphs(this.request(request), this.response(this.#dialect.responses.success(result)));
  }
}
