// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Pages that show a code for the customer's phone.
import type { Scenario } from './scenario.js';
import { Visit } from './steps/browsing.js';
import { Purchase } from './steps/purchase.js';

export const qrCodeIsShown: Scenario = {
  id: 'ui-qr-shown',
  title: "The page shows a QR code that a camera can read, and it leads to a payment of the order's total.",
  layer: 'e2e',
  dimension: 'front-back-end',
  severity: 'major',
  async check(check) {
    const purchase = await Purchase.place(check);
    const visit = await Visit.begin(purchase);
    await visit.openOrderPage();
    const { amountMinor } = purchase.openCashier({ qrCode: await visit.readQrCode() });
    check.expect(amountMinor === purchase.dueMinor, {
      expected: `the code to ask for ${purchase.format(purchase.dueMinor)}`,
      happened: `it asks for ${purchase.format(amountMinor)}`,
    });
    await visit.close();
  },
};
