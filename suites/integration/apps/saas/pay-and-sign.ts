// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline } from 'paygym';
import { edited, type Files } from '../../edits.js';
import { signing } from './mutants/shared.js';

const IMPORTS = `import { addDays } from '../../platform/days.ts';
import { openInvoiceOf } from '../invoices/invoices.ts';
import { lastDayOfPeriod } from '../periods/periods.ts';`;

// The row is not pending, so the jobs neither query nor resend it. Only its notification settles it.
const WITH_FIRST_PAYMENT = `const invoice = openInvoiceOf(visitor.team.id);
if (invoice) {
  const number = 'NBP' + randomBytes(8).toString('hex');
  const firstDay = firstUnpaidDay(visitor.team.id);
  insert('charges', {
    number, invoice_id: invoice.id, agreement_id: agreement.id, amount_fen: invoice.dueFen, state: 'failed', sent_on: firstDay,
  });
  return sdk.pageExecute('alipay.trade.app.pay', 'GET', {
    notifyUrl: NOTIFY_URL,
    bizContent: {
      out_trade_no: number,
      total_amount: toYuan(invoice.dueFen),
      subject: invoice.number,
      agreement_sign_params: {
        ...SCENE,
        external_agreement_no: agreement.externalNo,
        sign_notify_url: NOTIFY_URL,
        access_params: { channel: 'ALIPAYAPP' },
        period_rule_params: {
          period_type: 'MONTH',
          period: 1,
          execute_time: addDays(lastDayOfPeriod(firstDay), 1),
          single_amount: toYuan(agreement.limitFen),
        },
      },
    },
  });
}`;

/** Proves that the checks accept Alipay's other way of signing. */
export function payAndSign(reference: Files): Baseline {
  return {
    id: 'pay-and-sign',
    description: 'The reference, signing together with the first payment.',
    files: edited(reference, [
      signing.addBefore('export const NOTIFY_PATH', IMPORTS),
      signing.addAfter('const agreement = atomically(() => offer(visitor));', WITH_FIRST_PAYMENT),
    ]),
    expected: { minScore: 1 },
  };
}
