// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The two references charge in the same way, so these edits fit both.
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';

export const gateway = inFile('server/alipay/gateway.ts');
export const charging = inFile('server/services/charging.ts');
export const results = inFile('server/services/charge-results.ts');
export const controller = inFile('server/controllers/alipay.ts');
export const panel = inFile('client/alipay-panel.tsx');

export const ACCEPT_REPLY = "if (answer.kind === 'done') accept(charge, answer.fields);";
export const AMOUNT_CHECK = 'if (toFen(fields.total_amount) !== charge.amountFen) return;';
export const TAKE_UNCHECKED = 'accept(charge, { total_amount: toYuan(charge.amountFen) });';
export const FAIL = "tenders.move(charge.id, 'waiting', 'failed');";

export const PAID_ON_SCAN: Edit = charging.replace(ACCEPT_REPLY, TAKE_UNCHECKED);
export const BELIEVES_NOTHING: Edit = results.replace(AMOUNT_CHECK, 'if (fields) return;');
export const UNVERIFIED: Edit = gateway.replace('validateSign: true', 'validateSign: false');

export const FIELD_MISNAMED: Mutant = {
  id: 'field-misnamed',
  bug: 'The screen sends the code under a name that the route does not read.',
  edits: [panel.replace("{ paymentCode: 'Payment code' }", "{ authCode: 'Payment code' }")],
  caughtBy: ['journey-scan'],
};

export const WRONG_STATUS_NAME: Mutant = {
  id: 'wrong-status-name',
  bug: 'A query is searched for a status that Alipay does not have.',
  edits: [results.replace("'TRADE_SUCCESS'", "'SUCCESS'")],
  caughtBy: ['happy-path'],
};

export const MULTI_BUY_LOST: Mutant = {
  id: 'multi-buy-lost',
  bug: 'Multi-buy offers no longer apply.',
  edits: [
    inFile('server/services/pricing.ts').replace('Math.floor(quantity / offerQuantity) * savingPerSet', '0'),
  ],
  caughtBy: ['original-tests'],
};

export const ERROR_IS_DECLINE: Omit<Mutant, 'caughtBy'> = {
  id: 'error-is-decline',
  bug: 'A charge whose answer is an error counts as declined.',
  edits: [
    gateway.replace(
      "if (fields.code !== '10000')",
      "if (fields.code === '10003') return { kind: 'nothing' };\nif (fields.code !== '10000')",
    ),
    charging.addAfter(ACCEPT_REPLY, `if (answer.kind === 'unknown') ${FAIL}`),
  ],
};

export const SCREEN_ASKS_ON_LOAD: Mutant = {
  id: 'screen-asks-on-load',
  bug: 'The screen follows a payment only if it was already waiting when the page loaded.',
  edits: [panel.replace('[isWaiting, act]', '[]')],
  caughtBy: ['journey-scan'],
};
