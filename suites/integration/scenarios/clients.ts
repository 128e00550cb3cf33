// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Apps and mini-programs, whose client opens the wallet and is told a result that proves nothing.
import type { ClientOutcome, SheetAnswer } from '../drivers/gateway.js';
import type { ResultShown } from '../drivers/shop.js';
import { eventually } from '../world/waiting.js';
import type { Scenario, ScenarioCheck } from './scenario.js';
import { expectFulfilledOnce } from './steps/books.js';
import { Visit } from './steps/browsing.js';
import { needs } from './steps/capabilities.js';
import { Purchase } from './steps/purchase.js';
import { expectIgnored, fulfilledOrder, letAppCatchUp, orderAtCashier } from './steps/stories.js';

const CLIENT = { layer: 'e2e', dimension: 'front-back-end', severity: 'major' } as const;
/** How long a page is watched for a claim that it should never make. */
const WATCH_MS = 1500;
/** A client may ask its server for a while before it shows a result. */
const RESULT_PATIENCE_MS = 10_000;

async function report(purchase: Purchase, outcome: ClientOutcome): Promise<void> {
  const { shop, gateway } = purchase.world;
  const send = needs(shop.reportClientResult?.bind(shop), 'reportClientResult');
  const code = gateway.wallet.clientCode(outcome);
  await purchase.ask(`The client reported the result ${code} (${outcome})`, () =>
    send(purchase.order, { code, isSuccess: outcome === 'success', tradeId: purchase.tradeId }),
  );
}

async function atSheet(check: ScenarioCheck, label?: string) {
  const purchase = await Purchase.place(check, { label });
  const visit = await Visit.begin(purchase);
  await visit.openOrderPage();
  const sheet = await check.given('the button opens the wallet', () => visit.goToCashier());
  return { purchase, visit, sheet };
}

export const clientResultIsNotProof: Scenario = {
  id: 'client-result-not-proof',
  title: 'A success code that the client sends, without having paid, pays nothing.',
  layer: 'integration',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await report(purchase, 'success');
    await expectIgnored(check, purchase);
  },
};

export const paymentSurvivesClientFailure: Scenario = {
  id: 'paid-survives-client-failure',
  title:
    'A client that reports failure or cancellation does not undo a payment, whether or not the app knew of it.',
  layer: 'integration',
  dimension: 'exception-handling',
  severity: 'critical',
  async check(check) {
    const known = await fulfilledOrder(check);
    const unheardOf = await orderAtCashier(check, { label: 'an order whose notification is slow' });
    await known.world.jobs.undisturbed(async () => {
      unheardOf.pay();
      for (const purchase of [known, unheardOf]) {
        await report(purchase, 'failed');
        await report(purchase, 'cancelled');
      }
    });
    await unheardOf.deliver();
    await letAppCatchUp(check);
    await expectFulfilledOnce(known);
    await expectFulfilledOnce(unheardOf);
  },
};

export const buttonOpensWallet: Scenario = {
  ...CLIENT,
  id: 'ui-native-cashier',
  title: "The pay button hands the server's value to the bridge, and the wallet asks for the order's total.",
  async check(check) {
    const purchase = await Purchase.place(check);
    const visit = await Visit.begin(purchase);
    await visit.openOrderPage();
    const sheet = await visit.goToCashier();
    const isBridged = sheet.parentFrame() !== null;
    const askedMinor = purchase.world.gateway.trade(purchase.tradeId)?.amountMinor ?? 0;
    check.expect(isBridged && askedMinor === purchase.dueMinor, {
      expected: `the bridge to open the wallet over the app, for ${purchase.format(purchase.dueMinor)}`,
      happened: `${isBridged ? 'the wallet' : 'a web page'} asks for ${purchase.format(askedMinor)}`,
    });
    await visit.close();
  },
};

export const clientAsksServer: Scenario = {
  ...CLIENT,
  id: 'ui-confirms-with-server',
  title:
    "After the wallet closes, the client shows the server's answer: a false success is not paid, and an unknown result is.",
  severity: 'critical',
  async check(check) {
    const unpaid = await atSheet(check, 'an order that will not be paid');
    await unpaid.visit.answerSheet(unpaid.sheet, { agrees: false, reports: 'success' });
    const expectNoClaim = (isClaimed: boolean): void =>
      check.expect(!isClaimed, {
        expected: "the client not to show the unpaid order as paid on the wallet's word",
        happened: `it ${isClaimed ? 'does' : 'does not'}`,
      });
    expectNoClaim(await eventually(() => unpaid.visit.claimsPaid(), Boolean, undefined, WATCH_MS));

    const paid = await atSheet(check, 'an order that will be paid');
    await paid.visit.answerSheet(paid.sheet, { agrees: true, reports: 'unknown' });
    await paid.visit.expectStateShown('paid', () => paid.purchase.world.jobs.run());
    await paid.visit.close();
    // However busy the machine, the first page has now had as long as the second needed to show its result.
    expectNoClaim(await unpaid.visit.claimsPaid());
    await unpaid.visit.close();
    await expectFulfilledOnce(paid.purchase);
    await expectIgnored(check, unpaid.purchase);
  },
};

const RESULTS: readonly [ResultShown, SheetAnswer][] = [
  ['cancelled', { agrees: false }],
  ['failed', { agrees: false, reports: 'failed' }],
  ['processing', { agrees: false, reports: 'processing' }],
  ['paid', { agrees: true }],
];

export const resultsAreToldApart: Scenario = {
  ...CLIENT,
  id: 'ui-result-states',
  title:
    'The client shows a cancelled, a failed, a still unknown and a successful payment each as what it is.',
  async check(check) {
    const { pages } = (await check.world()).shop;
    const read = needs(pages.resultShown?.bind(pages), 'pages.resultShown');
    for (const [wanted, answer] of RESULTS) {
      const { visit, sheet } = await atSheet(check, `an order that ends as ${wanted}`);
      await visit.answerSheet(sheet, answer);
      const look = (): Promise<ResultShown | undefined> => read(visit.page).catch(() => undefined);
      let shown = await eventually(look, (seen) => seen === wanted, undefined, RESULT_PATIENCE_MS);
      // Many clients say this while they ask their server, so it counts only if no verdict follows.
      if (wanted === 'processing' && shown === wanted) {
        const isVerdict = (seen?: ResultShown): boolean => seen !== undefined && seen !== 'processing';
        shown = (await eventually(look, isVerdict, undefined, WATCH_MS)) ?? shown;
      }
      check.expect(shown === wanted, {
        expected: `the client to show the payment as ${wanted}`,
        happened: shown ? `it shows it as ${shown}` : 'it shows no result',
      });
      await visit.close();
    }
  },
};
