// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { CheckState } from 'paygym';
import type { ShopRequests } from '#internal';
import { Mismatch } from './requests.js';

const USUAL_STATUSES: Readonly<Record<CheckState, string>> = {
  unpaid:
    'unpaid pending new created open waiting awaiting_payment pending_payment payment_pending wait_buyer_pay failed payment_failed false',
  paid: 'paid fulfilled shipped dispatched delivered completed complete succeeded partially_refunded true',
  cancelled: 'cancelled canceled expired closed',
  refunded: 'refunded',
};

const plain = (status: string): string => status.toLowerCase().replace(/[-_ ]/g, '');

/** A guess about an unknown status could give a wrong verdict either way. */
export function stateOf(status: unknown, own: ShopRequests['read']['statuses']): CheckState {
  const usual = Object.entries(USUAL_STATUSES).map(([state, words]) => [state, words.split(' ')] as const);
  const found = [...Object.entries(own), ...usual].find(([, words = []]) =>
    words.some((word) => plain(word) === plain(String(status))),
  );
  if (found) return found[0] as CheckState;
  throw new Mismatch(
    `The app gave an order the status ${JSON.stringify(status)}, which the config does not explain.`,
    'List it in "read", under unpaid, paid, cancelled or refunded.',
  );
}
