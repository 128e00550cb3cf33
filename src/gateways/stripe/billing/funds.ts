import { UsageError } from '../../../support/errors.js';
import { DECLINES } from '../payments/test-cards.js';
import type { Accounts } from '../state/accounts.js';
import { HIDDEN } from '../state/objects.js';

/** Empties or refills the cards that a customer has saved. The merchant sees nothing until the next charge. */
export function setFunds(accounts: Accounts, customer: string, hasFunds: boolean): { cards: number } {
  const account = [...accounts.all()].find((candidate) => candidate.store('customer').find(customer));
  const methods = account?.store('payment_method').all({ customer, type: 'card' }) ?? [];
  if (!account || methods.length === 0) {
    throw new UsageError(`"${customer}" is not a customer with a saved card. Give the id of one, cus_….`);
  }
  for (const method of methods) {
    const { testCard } = method[HIDDEN];
    // A test card that always declines goes on doing so.
    if (testCard.decline && testCard.decline !== DECLINES.funds) continue;
    const changed = { ...testCard, canBeSaved: true, decline: hasFunds ? undefined : DECLINES.funds };
    account.update(method, { [HIDDEN]: { ...method[HIDDEN], testCard: changed } });
  }
  return { cards: methods.length };
}
