// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createHash, randomBytes } from 'node:crypto';
import type { StripeGateway } from 'paygym/gateways';
import { checkedKey, type Sessions } from '../choices/authentication.js';
import type { Result } from '../choices/responses.js';
import type { Operation, Route } from '../choices/routes.js';
import type { Dialect } from '../dialect.js';
import { Fields } from '../fields.js';
import { Ids } from '../ids.js';
import { Records } from '../records.js';
import { Refusal, type WireRequest } from '../wire.js';
import { Account } from './account.js';
import { OPERATIONS } from './operations.js';

/** Ids have no characters that need escaping, so one in a path is taken as it stands. */
function match(route: Route, method: string, path: string): { pathId: string } | undefined {
  const [templatePath = ''] = route.template.split('?');
  const found = new RegExp(`^${templatePath.replace('{id}', '([^/]+)')}$`).exec(path);
  return found && method === route.method ? { pathId: found[1] ?? '' } : undefined;
}

/** Takes a request through a dialect's rules to the simulator. It throws a `Refusal` for whatever it turns down. */
export class Provider {
  readonly key: string;
  readonly ids: Ids;
  readonly #dialect: Dialect;
  readonly #stripe: StripeGateway;
  readonly #records: Records;
  readonly #accounts = new Map<string, Account>();
  readonly #sessions: Sessions = new Map();

  constructor(dialect: Dialect, stripe: StripeGateway) {
    this.key = `${dialect.vocabulary.keyPrefix}_${randomBytes(16).toString('hex')}`;
    this.ids = new Ids(dialect);
    this.#dialect = dialect;
    this.#stripe = stripe;
    this.#records = new Records(dialect, this.ids);
    this.#accounts.set(this.key, new Account(stripe, stripe.env.STRIPE_API_KEY));
  }

  answer(request: WireRequest): Result {
    const dialect = this.#dialect;
    const { authentication, quirks, routes } = dialect;
    const [path = '', ...rest] = request.target.split('?');
    const query = Fields.fromForm(rest.join('?'));
    for (const quirk of quirks) quirk.checkRequest?.(request);

    const { signIn } = authentication;
    if (signIn && match(signIn.route, request.method, path)) {
      return { payload: signIn.answer(this.#bodyFields(request, query), this.#sessions) };
    }
    const account = this.#account(checkedKey(authentication.keyOf(request, this.#sessions)));

    for (const [operation, route] of Object.entries(routes.table)) {
      const found = match(route, request.method, path);
      if (!found) continue;
      const id = route.template.includes('={id}') ? query.text(routes.idParameter) : found.pathId;
      const writes = route.method === 'POST';
      const fields = writes ? this.#bodyFields(request, query) : query;
      if (writes) for (const quirk of quirks) quirk.checkWrite?.(request, account.references);
      const call = { dialect, ids: this.ids, records: this.#records, account, id, fields };
      return OPERATIONS[operation as Operation](call);
    }
    throw new Refusal('notFound', 'No endpoint has this method and path.');
  }

  #bodyFields(request: WireRequest, query: Fields): Fields {
    const { encoding } = this.#dialect;
    query.refuseUnknown();
    // A full refund may have no fields at all, and HTTP clients then send no content type.
    if (request.body === '') return new Fields([], 'typed');
    const [contentType = ''] = request.header('Content-Type').split(';');
    if (contentType.trim().toLowerCase() !== encoding.contentType) {
      throw new Refusal('invalid', `The Content-Type header must be ${encoding.contentType}.`);
    }
    return encoding.read(request.body);
  }

  #account(key: string): Account {
    let account = this.#accounts.get(key);
    if (!account) {
      const digest = createHash('sha256').update(key).digest('hex');
      account = new Account(this.#stripe, `sk_test_${digest.slice(0, 32)}`);
      this.#accounts.set(key, account);
    }
    return account;
  }
}
