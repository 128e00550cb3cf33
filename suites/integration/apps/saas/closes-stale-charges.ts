// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline } from 'paygym';
import { edited, type Files } from '../../edits.js';
import { charging } from './mutants/shared.js';

const CLOSING = `if (reply.kind === 'ok' && reply.fields.trade_status === 'WAIT_BUYER_PAY' && charge.sentOn < today()) {
  const closed = await callAlipay('POST', 'trade/close', { out_trade_no: charge.number });
  if (closed.kind === 'ok') recordFailure(charge);
}`;

/** Proves that the checks accept a new number once the old one has been called off. */
export function closesStaleCharges(reference: Files): Baseline {
  return {
    id: 'closes-stale-charges',
    description: 'The reference, closing a charge that is still pending on a later day, and trying again.',
    files: edited(reference, [
      charging.addBefore("if (reply.kind === 'refused' && reply.code === 'ACQ.TRADE_NOT_EXIST')", CLOSING),
    ]),
    expected: { minScore: 1 },
  };
}
