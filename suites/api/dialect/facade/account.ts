// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { StripeGateway } from 'paygym/gateways';
import type { Charge } from '../records.js';
import { Refusal, type RefusalKind } from '../wire.js';

type CallParameters = Record<string, string | number | boolean>;

interface SimulatorError {
  code?: string;
  param?: string;
  charge?: string;
}

// The simulator's own messages would give away its field names and ids.
const BY_CODE = new Map<string | undefined, [RefusalKind, string]>([
  ['resource_missing', ['notFound', 'No record of that kind has this id.']],
  ['amount_too_small', ['invalid', 'The amount is below the minimum for its currency.']],
  ['amount_too_large', ['invalid', 'The amount is above the maximum.']],
  ['charge_already_refunded', ['conflict', 'Everything has already been given back.']],
  ['email_invalid', ['invalid', 'The email address is not valid.']],
]);

export class Decline extends Refusal {
  /** The failed charge that the simulator kept. */
  readonly chargeId: string | undefined;

  constructor(chargeId?: string) {
    super('declined', 'The card was declined.');
    this.chargeId = chargeId;
  }
}

function refusalFor(status: number, error: SimulatorError): Refusal {
  if (status === 402) return new Decline(error.charge);
  if (status === 429 || status >= 500) return new Refusal('unavailable', 'Please try again later.');
  const known = BY_CODE.get(error.code);
  if (known) return new Refusal(...known);
  if (error.param === 'amount') return new Refusal('invalid', 'The amount is more than is available.');
  return new Refusal('invalid', 'A value is not acceptable, or the record does not allow this.');
}

/** One merchant's account in the simulator. Its errors come out as refusals in the provider's words. */
export class Account {
  readonly references = new Set<string>();
  readonly #stripe: StripeGateway;
  readonly #key: string;

  constructor(stripe: StripeGateway, key: string) {
    this.#stripe = stripe;
    this.#key = key;
  }

  call<T>(method: 'GET' | 'POST', path: string, parameters: CallParameters = {}): T {
    const { status, body } = this.#stripe.call(method, path, parameters, { key: this.#key });
    if (status !== 200) throw refusalFor(status, (body as { error: SimulatorError }).error);
    return body as T;
  }

  /** Newest first. Offsets, page counts and the reverse order all need the whole list. */
  allCharges(): Charge[] {
    const charges: Charge[] = [];
    for (let hasMore = true; hasMore; ) {
      const last = charges.at(-1);
      const query = { limit: 100, ...(last && { starting_after: last.id }) };
      const page = this.call<{ data: Charge[]; has_more: boolean }>('GET', '/v1/charges', query);
      charges.push(...page.data);
      hasMore = page.has_more;
    }
    return charges;
  }
}
