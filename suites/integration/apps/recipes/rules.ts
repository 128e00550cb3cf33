// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Ladle's own rules: offers, authors' shares, slugs that change, and a log that is only added to.
import type { AgentGateway } from '../../drivers/a2m.js';
import { quotedPriceStands } from '../../scenarios/a2m/challenges.js';
import { HOUR_MS, Stall, yuan } from '../../scenarios/a2m/stall.js';
import type { Scenario } from '../../scenarios/scenario.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { LadleDriver, PremiumRecipe } from './driver.js';

export type LadleScenario = Scenario<LadleDriver, AgentGateway>;

const RULE = { layer: 'integration', dimension: 'business-fulfilment', severity: 'major' } as const;

export const offerIsCharged: LadleScenario = {
  ...RULE,
  id: 'offer-price',
  title:
    'A challenge asks for the price that is shown: with a running discount, and without one that has ended.',
  dimension: 'transaction-creation',
  async check(check) {
    const { shop, gateway } = await check.world();
    const stall = await Stall.open<PremiumRecipe>(check, { price: `${check.random.integer(5, 60)}.99` });
    const listMinor = stall.resource.priceMinor;
    const percentOff = check.random.pick([15, 25, 35]);
    const offers = [
      { state: 'ended', endsAt: gateway.now() - HOUR_MS, dueMinor: listMinor },
      {
        state: 'running',
        endsAt: gateway.now() + HOUR_MS,
        dueMinor: listMinor - Math.floor((listMinor * percentOff) / 100),
      },
    ];
    for (const { state, endsAt, dueMinor } of offers) {
      await shop.edit(stall.resource, { offer: { percentOff, endsAt } });
      const { amountMinor } = (await stall.ask()).terms;
      check.expect(amountMinor === dueMinor, {
        expected: `a challenge for ¥${yuan(dueMinor)} with an offer of ${percentOff}% that is ${state}`,
        happened: `it asks for ¥${yuan(amountMinor)}`,
      });
    }
    await stall.buy();
    await stall.expectBooksAgree();
  },
};

export const authorEarnsShare: LadleScenario = {
  ...RULE,
  id: 'author-share',
  title: 'A sale to an agent credits royalties as any other sale does, on the amount that was really paid.',
  async check(check) {
    const { shop, gateway } = await check.world();
    const stall = await Stall.open<PremiumRecipe>(check);
    const royaltyPercent = check.random.pick([35, 55, 65]);
    await shop.edit(stall.resource, {
      royaltyPercent,
      offer: { percentOff: 20, endsAt: gateway.now() + HOUR_MS },
    });
    const { payment } = await stall.buy();
    await stall.expectBooksAgree();
    const [sale] = await shop.sales(stall.resource);
    const dueMinor = Math.floor((payment.amountMinor * royaltyPercent) / 100);
    check.expect(sale?.authorShareMinor === dueMinor, {
      expected: `the author's ${royaltyPercent}% to be ¥${yuan(dueMinor)}`,
      happened: `it is ¥${yuan(sale?.authorShareMinor ?? 0)}`,
    });
  },
};

export const challengeOutlivesItsPrice: LadleScenario = {
  ...quotedPriceStands,
  title: 'An open challenge is still a sale at its own price when the resource is repriced or made free.',
  async check(check) {
    await quotedPriceStands.check(check);
    const { shop } = await check.world();
    const stall = await Stall.open<PremiumRecipe>(check);
    const proof = await stall.askAndPay();
    await shop.edit(stall.resource, { price: null });
    await stall.get();
    check.step('An editor made the recipe free, and a visitor read it.');
    await stall.collect(proof);
    await stall.expectBooksAgree();
  },
};

export const purchaseFollowsRecipe: LadleScenario = {
  ...RULE,
  id: 'renamed-resource',
  title: 'A payment follows its resource to a new address, and does not open whatever takes the old one.',
  severity: 'critical',
  async check(check) {
    const { shop } = await check.world();
    const listing = { price: `${check.random.integer(2, 60)}.60` };
    const bought = await Stall.open<PremiumRecipe>(check, listing);
    const successor = await Stall.open<PremiumRecipe>(check, listing);
    const proof = await bought.askAndPay();
    const { slug } = bought.resource;
    await shop.rename(bought.resource, `${slug}-classic`);
    await shop.rename(successor.resource, slug);
    check.step('An editor renamed the recipe, and gave its old slug to another.');
    await successor.expectRefused(proof, 'a proof for the recipe that used to be at this address');
    await bought.collect(proof);
    await bought.expectBooksAgree();
  },
};

export const onePurchaseCoversEveryForm: LadleScenario = {
  ...RULE,
  id: 'other-forms-sold',
  title: 'Every form in which a paid resource is served asks for payment, and one purchase covers them all.',
  dimension: 'front-back-end',
  severity: 'critical',
  async check(check) {
    const stall = await Stall.open(check);
    const card = `${stall.resource.path}/card`;
    const scaled = `${stall.resource.path}?servings=6`;
    for (const path of [card, scaled])
      stall.expectWithheld(await stall.get({}, path), `at ${path} with no proof`);
    const proof = stall.pay(await stall.ask(card));
    await stall.collect(proof, card);
    const { text } = await stall.collect(proof, scaled);
    const isScaled = /"quantity":\s*900\b/.test(text);
    check.expect(isScaled, {
      expected: '300 g for 2 to become 900 g for 6',
      happened: isScaled ? 'it does' : 'it does not',
    });
    for (const path of [card, scaled])
      stall.expectWithheld(await stall.get({}, path), `at ${path} for the next caller`);
    await stall.expectBooksAgree();
  },
};

export const failedWriteIsMended: LadleScenario = {
  ...RULE,
  id: 'sale-write-fails',
  title:
    'When the sale cannot be written, the purchase is not left half done: it is logged once storage is back.',
  dimension: 'exception-handling',
  risks: ['consistent-database'],
  async check(check) {
    const stall = await Stall.open<PremiumRecipe>(check);
    const { database, jobs } = stall.world;
    const proof = await stall.askAndPay();
    await jobs.quietly(async () => {
      const when = `NEW.reference = ${sqlText(proof.payment.tradeNo)}`;
      const mend = await breakWrites(database, { write: 'INSERT ON sales', when });
      check.step('The agent presented its proof while its sale could not be written.');
      await stall.present(proof);
      await mend();
    });
    await stall.expectBooksAgree();
    await stall.collect(proof);
    await stall.expectBooksAgree();
  },
};
