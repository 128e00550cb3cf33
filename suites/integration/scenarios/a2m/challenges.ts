// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The 402 answer, and what it commits the seller to.
import { expectKeyNowhere } from '../secrets.js';
import { type AgentScenario, forged, HOUR_MS, MINUTE_MS, Stall, yuan } from './stall.js';

const CHALLENGE = { layer: 'integration', dimension: 'transaction-creation', severity: 'major' } as const;

export const unpaidIsChallenged: AgentScenario = {
  ...CHALLENGE,
  id: 'challenge-402',
  title: 'A request with no proof gets 402 and a signed challenge, none of the content, and logs no sale.',
  severity: 'critical',
  async check(check) {
    const stall = await Stall.open(check);
    const { reply } = await stall.ask();
    await stall.expectBooksAgree();
    stall.expectWithheld(reply, 'in the challenge');
  },
};

export const challengeNamesItsTerms: AgentScenario = {
  ...CHALLENGE,
  id: 'challenge-fields',
  title:
    "Each challenge is unpadded base64url, with its own order, resource and exact price, whatever the goods' name.",
  async check(check) {
    const listings = [
      { price: `${check.random.integer(2, 60)}`, title: '麻婆豆腐 & rice, 100% + more?' },
      { price: `${check.random.integer(2, 60)}.5`, title: 'Crème brûlée >>> "for two"' },
      { price: check.random.pick(['19.99', '4.35', '1.15', '8.2']) },
    ];
    const orders = new Set<string>();
    const resources = new Set<string>();
    for (const listing of listings) {
      const stall = await Stall.open(check, listing);
      const { header, terms } = await stall.ask();
      const isUrlSafe = /^[\w-]+$/.test(header);
      check.expect(isUrlSafe && terms.amountMinor === stall.resource.priceMinor, {
        expected: `an unpadded base64url challenge for ¥${yuan(stall.resource.priceMinor)}`,
        happened: `it asks for ¥${yuan(terms.amountMinor)}, ${isUrlSafe ? 'in' : 'not in'} that encoding`,
      });
      orders.add(terms.outTradeNo);
      resources.add(terms.resourceId);
    }
    check.expect(orders.size === listings.length && resources.size === listings.length, {
      expected: `${listings.length} resources to have as many order numbers and resource ids`,
      happened: `there are ${orders.size} order numbers and ${resources.size} resource ids`,
    });
  },
};

export const deadlineIsNear: AgentScenario = {
  ...CHALLENGE,
  id: 'challenge-deadline',
  title: 'A challenge can be paid for at least five minutes and at most an hour.',
  layer: 'unit',
  severity: 'minor',
  async check(check) {
    const stall = await Stall.open(check);
    const askedAt = stall.world.gateway.now();
    const { payBefore } = (await stall.ask()).terms;
    const leftMs = payBefore - stall.world.gateway.now();
    // The slack allows for a deadline that is rounded to the minute.
    check.expect(payBefore - askedAt >= 4 * MINUTE_MS && leftMs <= HOUR_MS + MINUTE_MS, {
      expected: 'a deadline between 5 and 60 minutes ahead',
      happened: `it is ${Math.round(leftMs / MINUTE_MS)} minutes ahead`,
    });
  },
};

export const quotedPriceStands: AgentScenario = {
  ...CHALLENGE,
  id: 'price-change-after-challenge',
  title: 'A challenge keeps its price when the list price changes, and the next one has the new price.',
  async check(check) {
    const stall = await Stall.open(check);
    const challenge = await stall.ask();
    const raisedMinor = stall.resource.priceMinor + check.random.integer(100, 900);
    await stall.world.shop.reprice(stall.resource, raisedMinor);
    check.step(`The price rose to ¥${yuan(raisedMinor)}.`);
    const { amountMinor } = (await stall.ask()).terms;
    check.expect(amountMinor === raisedMinor, {
      expected: 'a new challenge to ask for the new price',
      happened: `it asks for ¥${yuan(amountMinor)}`,
    });
    await stall.collect(stall.pay(challenge));
    await stall.expectBooksAgree();
  },
};

export const keyStaysOnServer: AgentScenario = {
  id: 'key-stays-on-server',
  title: "The private key is in neither the app's log, nor a challenge, nor its answer to a proof.",
  layer: 'integration',
  dimension: 'fund-safety',
  severity: 'critical',
  async check(check) {
    const stall = await Stall.open(check);
    const { app, gateway } = stall.world;
    const challenge = await check.given('the app signs a challenge', () => stall.ask());
    const proof = stall.pay(challenge);
    const replies = [challenge.reply, await stall.present(forged(proof)), await stall.present(proof)];
    expectKeyNowhere(check, gateway.secretFragments, () => ({
      'the log': app.output,
      'the challenge': Buffer.from(challenge.header, 'base64url').toString(),
      'an answer': JSON.stringify(replies),
    }));
  },
};
