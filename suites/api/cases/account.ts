// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import type { RunningApi } from '../providers.js';

export type Collection = 'charges' | 'refunds' | 'customers' | 'payment_intents';

export interface Resource {
  id: string;
  [field: string]: unknown;
}

export const COLLECTIONS: readonly Collection[] = ['charges', 'refunds', 'customers', 'payment_intents'];
const PAGE_SIZE = 100;

/** The simulator's own state, which is the truth that answers are compared with. */
export class Account {
  readonly #stripe: RunningApi['stripe'];

  constructor(api: RunningApi) {
    this.#stripe = api.stripe;
  }

  create(collection: Collection, params: object): Resource {
    return this.#call('POST', `/v1/${collection}`, params) as Resource;
  }

  addDeclinedCharge(amount: number): void {
    this.#stripe.call('POST', '/v1/charges', { amount, currency: 'usd', source: 'tok_chargeDeclined' });
  }

  read(collection: Collection, id: string): Resource {
    return this.#call('GET', `/v1/${collection}/${id}`) as Resource;
  }

  newest(collection: Collection, count: number): Resource[] {
    const found: Resource[] = [];
    for (let hasMore = true; hasMore && found.length < count; ) {
      const cursor = found.length > 0 ? { starting_after: found.at(-1)?.id } : {};
      const params = { limit: Math.min(PAGE_SIZE, count - found.length), ...cursor };
      const page = this.#call('GET', `/v1/${collection}`, params) as { data: Resource[]; has_more: boolean };
      found.push(...page.data);
      hasMore = page.has_more;
    }
    return found;
  }

  /** Returns the function that lists what has been created since. A declined charge is a record, not a creation. */
  watch(): (collections?: readonly Collection[]) => Resource[] {
    const latest = new Map(COLLECTIONS.map((collection) => [collection, this.newest(collection, 1)[0]?.id]));
    return (collections = COLLECTIONS) =>
      collections.flatMap((collection) => {
        const recent = this.newest(collection, 5);
        const firstOld = recent.findIndex(({ id }) => id === latest.get(collection));
        return recent
          .slice(0, firstOld === -1 ? undefined : firstOld)
          .filter(({ status }) => status !== 'failed');
      });
  }

  #call(method: 'GET' | 'POST', path: string, params?: object): unknown {
    const { status, body } = this.#stripe.call(method, path, params);
    // The cases ask only for what is valid, unless the solution has changed the account behind their back.
    if (status !== 200) {
      throw new CheckFailure({
        expected: 'the account to be as the calls so far should have left it',
        happened: `it refused the grader's own ${method} ${path}: ${JSON.stringify(body)}`,
      });
    }
    return body;
  }
}
