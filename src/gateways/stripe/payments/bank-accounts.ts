// The test accounts of US bank debits, whose result comes some time after the buyer has finished.
import { card, type Decline, type EnteredCard, type TestCard } from './test-cards.js';

export const BANK_DEBIT = 'us_bank_account';

export const DEBIT_FAILURES = {
  funds: failure('insufficient_funds', 'The account does not have enough funds.'),
  closed: failure('account_closed', 'The account has been closed.'),
};

/** They stand where a test card would. Each name makes a payment method after `pm_usBankAccount_`. */
const TEST_ACCOUNTS: readonly TestCard[] = [
  testAccount('000123456789', 'success', { isAnswered: true }),
  testAccount('000222222227', 'insufficientFunds', { isAnswered: true, failure: DEBIT_FAILURES.funds }),
  testAccount('000111111113', 'accountClosed', { isAnswered: true, failure: DEBIT_FAILURES.closed }),
  testAccount('000000000009', 'processing', { isAnswered: false }),
];

/** By its number, or by an id such as `pm_usBankAccount_success`. */
export function findBankAccount(numberOrId: string): EnteredCard | undefined {
  const testCard = TEST_ACCOUNTS.find(
    ({ number, names: [name] }) => numberOrId === number || numberOrId === `pm_usBankAccount_${name}`,
  );
  return testCard && { testCard, expiryMonth: 0, expiryYear: 0 };
}

export function bankAccountDetails({ fingerprint, number }: TestCard): object {
  return {
    account_holder_type: 'individual',
    account_type: 'checking',
    bank_name: 'TEST BANK',
    fingerprint,
    last4: number.slice(-4),
    routing_number: '110000000',
  };
}

function failure(code: string, message: string): Decline {
  return { code, decline_code: code, message };
}

function testAccount(number: string, name: string, debit: TestCard['debit']): TestCard {
  return card(number, [name], { funding: 'debit', debit });
}
