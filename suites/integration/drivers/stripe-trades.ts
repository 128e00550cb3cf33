// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Reads Stripe's objects as trades. A trade is a Checkout Session with its intent, or an intent on its own.
import type { Trade } from './gateway.js';
import type { StripeMerchant } from './stripe-merchant.js';

export interface Session {
  id: string;
  allowed_payment_method_types: string[] | null;
  amount_total: number | null;
  cancel_url: string | null;
  client_reference_id: string | null;
  currency: string;
  metadata: Record<string, string>;
  mode: string;
  payment_intent: string | null;
  payment_status: string;
  return_url: string | null;
  status: 'open' | 'complete' | 'expired';
  success_url: string | null;
}

export interface Intent {
  id: string;
  allowed_payment_method_types: string[] | null;
  amount: number;
  client_secret: string;
  currency: string;
  latest_charge: string | null;
  metadata: Record<string, string>;
  status: string;
}

export type TradeParts =
  { session: Session; intent: Intent | undefined } | { session?: undefined; intent: Intent };

/** By the prefix of an id: where the objects that name an intent are. */
const PATHS = new Map([
  ['ch', '/v1/charges'],
  ['re', '/v1/refunds'],
  ['du', '/v1/disputes'],
]);
const ID = /^(cs|pi|ch|re|du)_\w{1,100}$/;

export class StripeTrades {
  readonly #merchant: StripeMerchant;
  readonly #sessionsByIntent = new Map<string, string>();

  constructor(merchant: StripeMerchant) {
    this.#merchant = merchant;
  }

  parts(id: string): TradeParts | undefined {
    const prefix = ID.exec(id)?.[1];
    if (prefix === 'pi') {
      const intent = this.#intent(id);
      return intent && { intent };
    }
    const session = prefix === 'cs' ? this.#merchant.get<Session>(`/v1/checkout/sessions/${id}`) : undefined;
    return session && { session, intent: this.#intent(session.payment_intent) };
  }

  /** What the ledger and the outbox file a trade under. */
  subjectsOf(id: string): string[] {
    const intentId = this.parts(id)?.intent?.id ?? id;
    return [...new Set([id, intentId])];
  }

  /** The trade that a session, an intent, a charge, a refund or a dispute belongs to. */
  idOf(objectId: string): string | undefined {
    const prefix = ID.exec(objectId)?.[1];
    if (prefix === undefined) return undefined;
    if (prefix === 'cs') return objectId;
    if (prefix === 'pi') return this.#sessionOf(objectId) ?? objectId;
    const owner = this.#merchant.get<{ payment_intent: string | null }>(`${PATHS.get(prefix)}/${objectId}`);
    return this.idOf(owner?.payment_intent ?? '');
  }

  trade(id: string): Trade | undefined {
    const parts = this.parts(id);
    if (!parts) return undefined;
    const { session, intent } = parts;
    const state = stateOf(parts);
    if (!session)
      return { id, amountMinor: intent.amount, state, product: 'payment_intent', returnUrl: undefined };
    return {
      id,
      amountMinor: session.amount_total ?? 0,
      state,
      product: `checkout.session ${session.mode}`,
      returnUrl: (session.success_url ?? session.return_url)?.replaceAll('{CHECKOUT_SESSION_ID}', id),
      quitUrl: session.cancel_url ?? undefined,
    };
  }

  #intent(id: string | null): Intent | undefined {
    return id === null ? undefined : this.#merchant.get<Intent>(`/v1/payment_intents/${id}`);
  }

  #sessionOf(intentId: string): string | undefined {
    const id =
      this.#sessionsByIntent.get(intentId) ??
      this.#merchant.list('/v1/checkout/sessions', { payment_intent: intentId })[0]?.id;
    if (id) this.#sessionsByIntent.set(intentId, id);
    return id;
  }
}

function stateOf({ session, intent }: TradeParts): Trade['state'] {
  if (intent && ['succeeded', 'requires_capture'].includes(intent.status)) return 'paid';
  if (intent?.status === 'processing') return 'open';
  if (!session) return intent?.status === 'canceled' ? 'closed' : 'open';
  if (session.status === 'open') return 'open';
  return session.status === 'complete' && session.payment_status !== 'unpaid' ? 'paid' : 'closed';
}
