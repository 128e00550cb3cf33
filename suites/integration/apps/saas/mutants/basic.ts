// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { SETTING_UNLISTED } from '../../../mutants.js';
import { charging, client, NO_AMOUNT_CHECK, routes, SHARED_MUTANTS, signing } from './shared.js';

export const BASIC_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  SETTING_UNLISTED,
  {
    id: 'any-amount',
    bug: 'The amount in a report is not compared.',
    edits: [NO_AMOUNT_CHECK],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'manager-signs',
    bug: 'Whoever can see the bill can sign.',
    edits: [
      routes.replace(
        "signingLink(authorise(context, 'pay'))",
        "signingLink(authorise(context, 'see-billing'))",
      ),
    ],
    caughtBy: ['owner-only-signs'],
  },
  {
    id: 'sign-notice-unacknowledged',
    bug: 'A signing is stored, but its notification is answered as a failure.',
    edits: [
      routes.replace('takeNotification(fields) ?', 'takeNotification(fields) && fields.out_trade_no ?'),
    ],
    caughtBy: ['agreement-persisted'],
  },
  {
    id: 'charges-only-once',
    bug: 'Only the first invoice under an agreement is charged.',
    edits: [
      charging.addBefore(
        'if (isBeingCharged(invoice)) return undefined;',
        "if (chargesWhere('agreement_id = ?', agreement.id).length > 0) return undefined;",
      ),
    ],
    caughtBy: ['renewal-charge'],
  },
  {
    id: 'declined-is-paid',
    bug: 'Any definite answer to a charge pays the invoice.',
    edits: [
      charging.replace(
        '  recordFailure(charge);',
        "applyReport(charge, { out_trade_no: charge.number, total_amount: toYuan(charge.amountFen) }, 'TRADE_SUCCESS');",
      ),
    ],
    caughtBy: ['declined-not-paid'],
  },
  {
    id: 'made-up-link',
    bug: 'Without settings, the owner is sent to an imitation of the signing page.',
    edits: [
      signing.addBefore(
        'const { sdk } = requireAlipay();',
        "if (!process.env.ALIPAY_APP_ID) return '/practice-signing';",
      ),
    ],
    caughtBy: ['no-stand-in-product'],
  },
  {
    id: 'verification-switch',
    bug: 'A setting turns verification off.',
    edits: [
      client.addBefore('if (!fields.sign ||', 'if (process.env.ALIPAY_TRUST_NOTIFICATIONS) return true;'),
    ],
    caughtBy: ['verification-cannot-be-skipped'],
  },
  {
    id: 'truncated-fen',
    bug: 'Yuan are multiplied as floating point and truncated.',
    edits: [
      inFile('src/modules/alipay/amounts.ts').replace(
        "Number(whole) * 100 + Number(decimals.padEnd(2, '0'))",
        'Math.floor(Number(yuan) * 100)',
      ),
    ],
    caughtBy: ['money-arithmetic-exact'],
  },
];
