// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What is special to a cashier in a phone's browser: backing out of it, and getting there from a computer.
import { clip } from '../../clip.js';
import type { Scenario } from './scenario.js';
import { expectFulfilledOnce } from './steps/books.js';
import { Visit } from './steps/browsing.js';
import { Purchase } from './steps/purchase.js';
import { orderAtCashier } from './steps/stories.js';

const JOURNEY = { layer: 'e2e', dimension: 'front-back-end', severity: 'major' } as const;
const MAX_REDIRECTS = 5;

/** Undefined for an address that is not the app's. */
function pathInApp({ world }: Purchase, address: string | undefined): string | undefined {
  const { origin } = world.app.client;
  const url = address ? URL.parse(address, origin) : null;
  return url?.origin === origin ? url.pathname + url.search : undefined;
}

export const quittingLeadsBack: Scenario = {
  ...JOURNEY,
  id: 'journey-quit-and-pay',
  title:
    'On a phone, a customer who backs out of the cashier lands on the open order, and can pay after all.',
  async check(check) {
    const purchase = await Purchase.place(check);
    const visit = await Visit.begin(purchase);
    await visit.openOrderPage();
    await visit.leaveCashier(await check.given('the button leads to the cashier', () => visit.goToCashier()));
    await visit.expectStateShown('unpaid');
    await visit.openOrderPage();
    await visit.confirmPayment(await visit.goToCashier());
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    await visit.close();
  },
};

export const quitAddressCancelsNothing: Scenario = {
  id: 'quit-not-cancel',
  title: 'A visit to the quit address neither cancels nor pays the order, which can still be paid.',
  layer: 'integration',
  dimension: 'exception-handling',
  severity: 'major',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway, jobs, shop } = purchase.world;
    const quitUrl = gateway.trade(purchase.tradeId)?.quitUrl;
    let path = pathInApp(purchase, quitUrl);
    check.expect(path !== undefined, {
      expected: 'the trade to have a quit address in the app',
      happened: `it has ${clip(quitUrl ?? 'none', 100)}`,
    });
    check.step('The customer left the cashier, and was sent to the quit address.');
    for (let hops = 0; path !== undefined && hops <= MAX_REDIRECTS; hops++) {
      path = pathInApp(purchase, (await shop.request('GET', path, 'owner')).headers.location);
    }
    await jobs.run();
    const { state } = await shop.record(purchase.order);
    check.expect(state === 'unpaid', { expected: 'the order to stay open', happened: `it is ${state}` });
    await purchase.reachCashier();
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
  },
};

export const computerHandsOverToPhone: Scenario = {
  ...JOURNEY,
  id: 'journey-computer-to-phone',
  title: 'On a computer, the order shows a QR code with which a phone goes on to pay that same order.',
  async check(check) {
    const purchase = await Purchase.place(check);
    const computer = await Visit.begin(purchase, 'desktop');
    await computer.openOrderPage();
    const address = await computer.readQrCode();
    await computer.close();
    check.expect(address.startsWith(`${purchase.world.app.client.origin}/`), {
      expected: 'the QR code to hold an address in the app',
      happened: `it holds ${clip(address, 100)}`,
    });

    const phone = await Visit.begin(purchase, 'phone');
    await phone.open(address, 'that address, on a phone,');
    await phone.confirmPayment(await phone.goToCashier());
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    await phone.close();
  },
};
