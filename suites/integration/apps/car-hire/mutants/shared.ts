// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The files and the bugs that both references have.
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';

export const client = inFile('src/alipay/client.ts');
export const freezes = inFile('src/alipay/freezes.ts');
export const holds = inFile('src/services/hold-service.ts');
export const routes = inFile('src/http/routes/alipay.ts');

export const SIGNATURE_CHECK =
  "if (fields.sign_type !== 'RSA2' || !sdk.checkNotifySignV2({ ...fields })) return false;";
export const AMOUNT_CHECK = 'if (!hold.amount.equals(Money.parse(fields.amount))) return undefined;';
export const ANY_STATUS: Edit = freezes.remove(" || fields.status !== 'SUCCESS'");

export const WAITING_COUNTS_AS_FROZEN: Mutant = {
  id: 'waiting-counts-as-frozen',
  bug: 'A query that works is taken for a freeze, though the hold is INIT.',
  edits: [
    freezes.replace(
      "if (status === 'INIT') return { kind: 'waiting' };",
      "if (status === 'INIT') return { kind: 'frozen', authNo: answer.fields.auth_no ?? '' };",
    ),
  ],
  caughtBy: ['reply-still-waiting'],
};

export const OLD_DEPOSIT_ACCEPTED: Mutant = {
  id: 'old-deposit-accepted',
  bug: 'A hold is compared with its own request, and never with the deposit of the car that is booked now.',
  edits: [inFile('src/domain/hold.ts').remove(' && booking.deposit.equals(hold.amount)')],
  caughtBy: ['old-price-for-more'],
};

export const WAIVER_DROPPED: Mutant = {
  id: 'waiver-excess-changed',
  bug: "The damage waiver's excess was changed along the way.",
  edits: [inFile('src/domain/bill.ts').replace('15_000', '150_000')],
  caughtBy: ['original-tests'],
};
