// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// One honest payment. If it fails, so would every scenario, so this says at which step and why.
import { type App, CheckFailure, describeReply, NoEvidence, Random } from 'paygym';
import type { JournalEntry } from 'paygym/gateways';
import type { CheckProblem } from '#internal';
import { clip } from '../../clip.js';
import type { Handoff, Trade } from '../drivers/gateway.js';
import type { Order, ShopDriver } from '../drivers/shop.js';
import type { StripeGatewayDriver } from '../drivers/stripe-abilities.js';
import { eventually } from '../world/waiting.js';
import type { CheckProvider, Simulator } from './provider.js';
import { Mismatch } from './requests.js';

const OUTPUT_LENGTH = 1500;
const KEY_TROUBLE = /sign|app-id|auth|api.?key|\bkey\b/i;
/** These mean that the notification never reached the code that handles it. */
const WRONG_ADDRESS = /^nothing|^HTTP (3\d\d|404|405)\b/;

/** What the honest payment showed about the app, which decides the scenarios that apply to it. */
export interface Facts {
  /** True when its server calls the provider to start a payment. */
  callsToStart: boolean;
  /** True when the provider sends the buyer back to an address that the app gave it. */
  hasReturnAddress: boolean;
  /** True when a buyer may choose a method whose money comes later. */
  takesDelayedMethods: boolean;
}

export class Stuck extends NoEvidence {
  readonly problem: CheckProblem;

  constructor(problem: CheckProblem) {
    super(`${problem.step} failed. ${problem.cause}`);
    this.problem = problem;
  }

  static async during<T>(app: App, step: string, usualFix: string, work: () => Promise<T> | T): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (![Mismatch, NoEvidence, CheckFailure].some((kind) => error instanceof kind)) throw error;
      const { message, cause } = error as Error;
      const mismatch = [error, cause].find((candidate) => candidate instanceof Mismatch);
      throw new Stuck({
        step,
        cause: mismatch?.message ?? message.replace(/ Its output ends: .*/s, ''),
        fix: mismatch?.fix ?? usualFix,
        output: app.output.trim().slice(-OUTPUT_LENGTH),
      });
    }
  }
}

interface Parts {
  provider: CheckProvider;
  simulator: Simulator;
  app: App;
  shop: ShopDriver;
  /** Does nothing for an app that has none. */
  runJobs(): Promise<void>;
}

export async function proveHappyPath(parts: Parts): Promise<Facts> {
  const { app, simulator, provider, shop } = parts;
  const { gateway } = simulator;
  const step = <T>(name: string, work: () => Promise<T> | T, fix = ''): Promise<T> =>
    Stuck.during(app, name, fix, work);

  const order = await step('Creating an order', () => placeOrder(shop, 4321));
  await step('Reading the order', () =>
    expectStillUnpaid(shop, order, 'A new order', 'Check the statuses in "read".'),
  );
  const handoff = await step('Starting to pay', () => startPayment(parts, order));
  const trade = await step('Reaching the cashier', () => openCashier(parts, order, handoff));
  const callsToStart = gateway.calls(trade.id, 'start').length > 0;
  const second = await step('Keeping two orders open', () => openSecondOrder(parts, order));
  await step('Paying', () => {
    if (!gateway.pay(trade.id)) throw new Mismatch('The app had already ended the payment.', SIDE_BY_SIDE);
  });
  await step('Notifying the app', () => notify(parts, trade), provider.fixes.address);
  await step('Seeing the order paid', () => expectPaid(parts, order));

  await step('Running the jobs', parts.runJobs);

  // The simulator's bank debits are in dollars, so in another currency there is no telling.
  const stripe: Partial<StripeGatewayDriver> = gateway;
  const isInDollars = gateway.currency === 'USD';
  const tookDebit = isInDollars && stripe.payByDelayedMethod?.(second.id) === true;
  if (tookDebit) stripe.settleDelayedPayment?.(second.id, 'fails');
  const takesDelayedMethods = tookDebit || (!isInDollars && stripe.payByDelayedMethod !== undefined);
  const hasReturnAddress = URL.canParse(gateway.returnUrl(trade.id) ?? '');
  return { callsToStart, hasReturnAddress, takesDelayedMethods };
}

const SIDE_BY_SIDE =
  'Scenarios run side by side, so each order must stand alone. Use $key in "order" to give each its own cart or buyer.';

function placeOrder(shop: ShopDriver, unitMinor: number): Promise<Order> {
  const key = new Random('happy path', unitMinor).text(12);
  return shop.placeOrder({ key, name: 'Sampler', lines: [{ unitMinor, quantity: 1 }] });
}

async function expectStillUnpaid(shop: ShopDriver, order: Order, which: string, fix: string): Promise<void> {
  const { state, handedOver } = await shop.record(order);
  if (state !== 'unpaid') throw new Mismatch(`${which} reads as ${state}, though nobody has paid.`, fix);
  if (handedOver === 0) return;
  throw new Mismatch(
    `${which} reads as handed over, though nobody has paid.`,
    '"handed-over" must count what this order has delivered, not what was ordered.',
  );
}

async function startPayment(parts: Parts, order: Order): Promise<Handoff> {
  const { provider, shop } = parts;
  const reply = await shop.startPayment(order, 'owner');
  const handoff = shop.handoffIn?.(reply);
  if (handoff) return handoff;
  const answered = `it answered "pay" with ${describeReply(reply)}`;
  if ([401, 403, 404, 405, 415, 422].includes(reply.status) && requestsIn(parts).length === 0) {
    throw new Mismatch(
      `The app never called the simulator: ${answered}.`,
      'Check the path, body and login of "pay".',
    );
  }
  const last = requestsIn(parts).at(-1);
  if (!last) throw new Mismatch(`The app never called the simulator: ${answered}.`, pointingFix(provider));
  if (last.outcome !== 'ok')
    throw refusal(provider, `${last.operation} with ${last.outcome}: ${last.detail}`);
  throw new Mismatch(
    `${provider.name} accepted ${last.operation}, but the app gave the buyer nothing to pay with: ${answered}.`,
    reply.status === 200
      ? 'Name the field in "pay", under url, html, order-string, qr-code, trade-no or client-secret.'
      : `The app may have rejected the answer. ${provider.fixes.key}`,
  );
}

function openCashier({ provider, simulator }: Parts, order: Order, handoff: Handoff): Trade {
  const { gateway } = simulator;
  const visit = gateway.openCashier(handoff);
  if (!visit.opened) {
    const elsewhere = /https:\/\/[\w.-]*(alipay|alipaydev|stripe)\.com/.exec(JSON.stringify(handoff));
    if (elsewhere) {
      throw new Mismatch(
        `The app never called the simulator: it sends the buyer to ${elsewhere[0]}.`,
        pointingFix(provider),
      );
    }
    if (/^it asks for [A-Z]{3}/.test(visit.reason)) {
      throw new Mismatch(
        `The payment is in another currency: ${visit.reason}.`,
        'Set "currency" in the config.',
      );
    }
    // On Stripe any test key works, and opens an account that is not the merchant's.
    if (/^it is neither/.test(visit.reason) && simulator.journal.entries().some(({ made }) => made)) {
      throw new Mismatch(
        "The app used the wrong key: its payment is not in the merchant's account.",
        provider.fixes.key,
      );
    }
    throw refusal(provider, `the payment: ${visit.reason.replace(/^\w+ refused it with /, '')}`);
  }
  if (visit.trade.amountMinor === order.dueMinor) return visit.trade;
  throw new Mismatch(
    `The cashier asks for ${gateway.format(visit.trade.amountMinor)}, but the order is for ${gateway.format(order.dueMinor)}.`,
    'If the app is right, correct "order": $amount is like "19.90", $cents is like 1990, and "price" is the whole total.',
  );
}

async function openSecondOrder(parts: Parts, first: Order): Promise<Trade> {
  const second = await placeOrder(parts.shop, 5678);
  if (second.id === first.id) throw new Mismatch('A second order got the id of the first.', SIDE_BY_SIDE);
  const trade = openCashier(parts, second, await startPayment(parts, second));
  const { state } = await parts.shop.record(first);
  if (state === 'cancelled') throw new Mismatch('A second order ended the first.', SIDE_BY_SIDE);
  return trade;
}

async function notify({ provider, simulator, runJobs }: Parts, trade: Trade): Promise<void> {
  const notification = simulator.gateway.notification(trade.id, 'payment');
  let outcome = await notification.send();
  if (!outcome.acknowledged) {
    await runJobs();
    outcome = await notification.send();
  }
  if (outcome.acknowledged) return;
  const answer = clip(outcome.answer, 300);
  if (WRONG_ADDRESS.test(answer)) {
    throw new Mismatch(
      `The notify address is wrong: the genuine notification got ${answer}.`,
      provider.fixes.address,
    );
  }
  throw new Mismatch(
    `The app refused the genuine notification, most likely for a wrong key or secret: it answered ${answer}.`,
    `${provider.fixes.signature} The route must need no login or CSRF token.`,
  );
}

async function expectPaid({ provider, shop, runJobs }: Parts, order: Order): Promise<void> {
  const { state, handedOver } = await eventually(
    () => shop.record(order),
    (record) => record.state === 'paid' && record.handedOver > 0,
    runJobs,
  );
  if (state !== 'paid') {
    throw new Mismatch(
      `The app acknowledged the notification, but the order stays ${state}.`,
      `If the app works from a queue, give "jobs". If it drops what it cannot verify: ${provider.fixes.signature}`,
    );
  }
  if (handedOver === 1) return;
  throw new Mismatch(
    `One honest payment shows as handed over ${handedOver} times.`,
    '"handed-over" must be 1 for an order that is delivered once, so order one item. If it is right, the app delivers on more than one of the messages of a payment, or on none.',
  );
}

function requestsIn({ simulator }: Parts): JournalEntry[] {
  return simulator.journal.entries().filter(({ kind }) => kind === 'request');
}

function refusal(provider: CheckProvider, what: string): Mismatch {
  if (!KEY_TROUBLE.test(what))
    return new Mismatch(`${provider.name} refused ${what}`, "Correct that in the app's request.");
  return new Mismatch(`The app used the wrong key. ${provider.name} refused ${what}`, provider.fixes.key);
}

function pointingFix({ sdkLines }: CheckProvider): string {
  return `Point the SDK at the simulator when the variable is set:\n${sdkLines}`;
}
