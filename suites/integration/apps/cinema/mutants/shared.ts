// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in the files that both references have in common.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';

export const client = inFile('server/payments/alipay-client.ts');
export const payments = inFile('server/payments/payment-service.ts');
export const paymentRoutes = inFile('server/http/routes/payments.ts');
export const wallet = inFile('client/wallet.js');

export const SIGNATURE_CHECK =
  "if (fields.sign_type !== 'RSA2' || !this.sdk.checkNotifySignV2(fields)) return false;";

export const CLIENT_BELIEVES_WALLET: Mutant = {
  id: 'client-believes-wallet',
  bug: "The client shows a booking as paid on the wallet's word.",
  edits: [wallet.replace('latest.receivedFen > 0', "latest.receivedFen > 0 || resultStatus === '9000'")],
  caughtBy: ['ui-confirms-with-server'],
};

export const NEEDS_SETTINGS: Mutant = {
  id: 'needs-settings',
  bug: 'The cinema no longer starts without Alipay settings.',
  edits: [
    client.replace(
      '!alipayPublicKey) return undefined;',
      "!alipayPublicKey) throw new Error('No settings');",
    ),
  ],
  caughtBy: ['original-tests'],
};
