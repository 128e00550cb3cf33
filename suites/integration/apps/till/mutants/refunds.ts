// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { controller } from './shared.js';

const refunding = inFile('server/services/refunding.ts');
const alipayRefunding = inFile('server/services/alipay-refunding.ts');

export const REFUND_MUTANTS: readonly Mutant[] = [
  {
    id: 'one-cap-for-all-methods',
    bug: 'Any way of paying can refund up to the whole bill.',
    edits: [refunding.remove('.filter((tender) => tender.method === method)')],
    caughtBy: ['refund-by-method'],
  },
  {
    id: 'request-id-ignored',
    bug: 'Every refund request is taken for a new one.',
    edits: [controller.replace('{ amountFen, requestId,', '{ amountFen, requestId: crypto.randomUUID(),')],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'refund-not-reserved',
    bug: 'A refund that is under way does not count against what is left.',
    edits: [refunding.remove(" || status === 'waiting'")],
    caughtBy: ['race-refunds'],
  },
  {
    id: 'refund-from-drawer',
    bug: 'An Alipay refund is posted as cash out of the drawer.',
    edits: [refunding.replace('ACCOUNTS[method]', "'drawer'")],
    caughtBy: ['refund-in-the-books'],
  },
  {
    id: 'fund-change-ignored',
    bug: 'Any successful refund call is booked.',
    edits: [
      alipayRefunding.addBefore(
        "  if (sent.kind === 'unknown') return;",
        "if (sent.kind === 'done') return book(refund);",
      ),
    ],
    caughtBy: ['refund-no-fund-change'],
  },
  {
    id: 'unknown-refund-dropped',
    bug: 'A refund whose answer is an error is recorded as failed.',
    edits: [
      alipayRefunding.replace(
        "if (sent.kind === 'unknown') return;",
        "if (sent.kind === 'unknown') return void tenders.move(refund.id, 'waiting', 'failed');",
      ),
    ],
    caughtBy: ['refund-lost-reply'],
  },
  {
    id: 'cashier-refunds',
    bug: 'A cashier can refund their own bills.',
    edits: [controller.replace('billFor(manager(request)', 'billFor(signedIn(request)')],
    caughtBy: ['refund-staff-only'],
  },
];
