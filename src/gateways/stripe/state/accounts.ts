import { invalidRequest } from '../wire/errors.js';
import { Account, type Surroundings } from './account.js';
import { randomSecret } from './ids.js';

export interface Caller {
  account: Account;
  isPublishable: boolean;
}

const SECRET_KEY = /^[sr]k_test_\w{1,247}$/;

/** Every well-formed test key opens an account of its own, so parallel tests need no reset. */
export class Accounts {
  readonly secretKey: string;
  /** Belongs to the account of `secretKey`. */
  readonly publishableKey: string;
  readonly #byKey = new Map<string, Account>();
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
    this.secretKey = surroundings.keys?.secretKey ?? randomSecret('sk_test_');
    this.publishableKey = surroundings.keys?.publishableKey ?? randomSecret('pk_test_');
  }

  authenticate(key: string | undefined): Caller {
    const isPublishable = key === this.publishableKey;
    const secretKey = isPublishable ? this.secretKey : (key ?? '');
    let account = this.#byKey.get(secretKey);
    if (!account) {
      if (!SECRET_KEY.test(secretKey)) throw invalidRequest(whyRefused(secretKey), {}, 401);
      account = new Account(this.#surroundings);
      this.#byKey.set(secretKey, account);
    }
    return { account, isPublishable };
  }

  all(): Iterable<Account> {
    return this.#byKey.values();
  }
}

/** Never quotes the key, which may be a real one. */
function whyRefused(key: string): string {
  if (key === '') return 'No API key was given. Send the header "Authorization: Bearer sk_test_…".';
  if (/^[srp]k_live_/.test(key)) return 'That is a live key. The simulator takes only test keys.';
  if (key.startsWith('pk_test_')) return 'That is not the publishable key that this simulator gave out.';
  return 'That is not an API key. One is sk_test_ or rk_test_, followed by letters and digits.';
}
