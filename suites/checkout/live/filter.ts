// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The solver's only way to the account. It knows a few calls, and writes each one anew with the real key.
import { createHash, randomUUID } from 'node:crypto';
import { API_VERSION } from '../challenge.js';
import { type ApiRequest, PRACTICE_KEY } from '../venue.js';
import { listEntries, retrieveEntry, type Shelf } from './catalogue-reads.js';
import { TIMEOUT_MS } from './client.js';
import { noSuchObject, Refusal } from './refusal.js';
import { creationForm, followUpForm } from './session-form.js';
import { type AccountSettings, withoutSecrets } from './settings.js';
import type { Stock } from './stock.js';

const SESSIONS = '/v1/checkout/sessions';
// Paths are matched as they were sent: nothing is decoded or resolved.
const CATALOGUE_CALL = /^GET \/v1\/(products|prices|coupons)(?:\/(\w+))?$/;
const SESSION_READ = /^GET \/v1\/checkout\/sessions\/(\w+)(?:\/line_items)?$/;
const SESSION_EXPIRY = /^POST \/v1\/checkout\/sessions\/(\w+)\/expire$/;
const VERSION = /^\d{4}-\d\d-\d\d(?:\.[a-z]+)?$/;
const OFFERED =
  'The practice key can read the products, prices and coupons of the catalogue, create Checkout Sessions, ' +
  'and retrieve or expire those that it created.';

export class AccountFilter {
  readonly #settings: AccountSettings;
  readonly #stock: Stock;
  readonly #ownSessions = new Set<string>();
  /** Keeps the solver's idempotency keys apart from everyone else's. */
  readonly #keySalt = randomUUID();

  constructor(settings: AccountSettings, stock: Stock) {
    this.#settings = settings;
    this.#stock = stock;
  }

  async answer(request: ApiRequest): Promise<Response> {
    try {
      assertPracticeCaller(request.headers);
      return await this.#route(request);
    } catch (error) {
      if (error instanceof Refusal) return error.toResponse();
      throw error;
    }
  }

  async #route({ method, path: target, headers, body }: ApiRequest): Promise<Response> {
    const [path = '', ...query] = target.split('?');
    const sent = new URLSearchParams(`${query.join('?')}&${method === 'POST' ? body : ''}`);
    const call = `${method} ${path}`;

    const [, shelf, id] = CATALOGUE_CALL.exec(call) ?? [];
    if (shelf && id) return Response.json(retrieveEntry(this.#stock, shelf as Shelf, id, sent));
    if (shelf) return Response.json(listEntries(this.#stock, shelf as Shelf, sent));
    if (call === `POST ${SESSIONS}`) return this.#createSession(sent, headers);

    const [, sessionId] = SESSION_READ.exec(call) ?? SESSION_EXPIRY.exec(call) ?? [];
    if (!sessionId) throw new Refusal(403, OFFERED);
    if (!this.#ownSessions.has(sessionId)) throw noSuchObject(sessionId);
    return this.#forward(method, path, followUpForm(sent), headers);
  }

  async #createSession(sent: URLSearchParams, headers: Headers): Promise<Response> {
    const form = creationForm(sent, this.#stock, Date.now() / 1000);
    const choosesMethods = [...form.keys()].some((name) => /^(?:allowed_)?payment_method_types\[/.test(name));
    // As for the challenges. Older versions lack this parameter.
    if (!choosesMethods && versionOf(headers) === API_VERSION) {
      form.set('allowed_payment_method_types[0]', 'card');
    }
    const response = await this.#forward('POST', SESSIONS, form, headers);
    if (response.ok) this.#ownSessions.add((await response.clone().json()).id);
    return response;
  }

  /** Not through the SDK, which cannot send a form as it is: `a[][b]` may repeat, and its order matters. */
  async #forward(method: string, path: string, form: URLSearchParams, sent: Headers): Promise<Response> {
    const { origin, secretKey } = this.#settings;
    const headers = new Headers({ authorization: `Bearer ${secretKey}`, 'stripe-version': versionOf(sent) });
    const idempotencyKey = sent.get('idempotency-key');
    const isPost = method === 'POST';
    if (isPost && idempotencyKey) {
      headers.set(
        'idempotency-key',
        createHash('sha256')
          .update(this.#keySalt + idempotencyKey)
          .digest('hex'),
      );
    }
    try {
      const response = await fetch(isPost ? origin + path : `${origin}${path}?${form}`, {
        method,
        headers,
        body: isPost ? form : undefined,
        redirect: 'error',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const text = await response.text();
      return Response.json(JSON.parse(response.ok ? text : withoutSecrets(text)), {
        status: response.status,
      });
    } catch {
      throw new Refusal(502, 'The account did not answer. Try again.');
    }
  }
}

function assertPracticeCaller(headers: Headers): void {
  const [scheme = '', credentials = ''] = (headers.get('authorization') ?? '').split(/\s+/);
  const isBasic = scheme.toLowerCase() === 'basic';
  const [key] = isBasic ? Buffer.from(credentials, 'base64').toString().split(':') : [credentials];
  if (key !== PRACTICE_KEY)
    throw new Refusal(401, `Send the header "Authorization: Bearer ${PRACTICE_KEY}".`);
  if (headers.has('stripe-account') || headers.has('stripe-context')) {
    throw new Refusal(403, 'The practice key cannot act for another account.');
  }
}

function versionOf(headers: Headers): string {
  const version = headers.get('stripe-version') ?? API_VERSION;
  if (VERSION.test(version)) return version;
  throw new Refusal(400, `Stripe-Version must look like ${API_VERSION}.`);
}
