import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';

/** Runs `action` on the test clock of a customer, or of something of theirs, if there is one. */
export function onClockOf<Result>(
  account: Account,
  owner: { test_clock: string | null },
  action: () => Result,
): Result {
  const testClock = account.store('test_helpers.test_clock').lastKnown(owner.test_clock ?? '');
  return testClock ? account.onClock(testClock[HIDDEN].clock, action) : action();
}
