// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type ChaosStep, isSuccess, type Reply } from 'paygym';
import type { CallFault } from '../../drivers/gateway.js';
import type { BillingCall, BillingFault } from '../../drivers/subscriptions.js';
import type { Payer } from '../../scenarios/subscriptions/steps/payer.js';
import type { CallKind } from '../mishaps.js';
import { Requests } from '../requests.js';
import type { Evidence } from '../rules.js';
import type { Scene } from '../scene.js';
import type { BillingFacts } from './invariants.js';

const CALLS: readonly { call: BillingCall; name: string; isChange: boolean }[] = [
  { call: 'read', name: 'the query', isChange: false },
  { call: 'change', name: 'the call that changes the subscription', isChange: true },
  { call: 'cancel', name: 'the call that cancels the subscription', isChange: true },
];

function isBillingFault(fault: CallFault): fault is BillingFault {
  return ['timeout', 'error', 'lost-reply', 'hold'].includes(fault.kind);
}

/** One account, and what its owner and the gateway do to it. */
export class PayerStory {
  readonly requests: Requests;
  /** Its mishaps befall only the call that opens a checkout. */
  readonly #clicks: Requests;
  readonly #payer: Payer;
  readonly #cancelledIds = new Set<string>();
  /** A change of plan may rightly take back a cancellation that it follows or overlaps. */
  readonly #changes = { sent: 0, answered: 0 };
  #seats: number;

  constructor(payer: Payer, scene: Scene) {
    this.#payer = payer;
    this.#seats = payer.seats;
    const { gateway } = payer.world;
    const calls = CALLS.map(
      ({ call, ...kind }): CallKind => ({
        ...kind,
        inject: (fault) =>
          isBillingFault(fault) ? payer.checkoutIds.map((id) => gateway.inject(id, call, fault)) : [],
      }),
    );
    const opening: CallKind = {
      name: 'the call that opens the checkout',
      isChange: true,
      inject: (fault) => (isBillingFault(fault) ? [gateway.injectAtCheckout(fault, payer.account.id)] : []),
    };
    this.requests = new Requests(scene.newMishaps(gateway.name, [...calls, opening]));
    this.#clicks = new Requests(scene.newMishaps(gateway.name, [opening]));
  }

  async take(step: ChaosStep): Promise<string | undefined> {
    switch (step.move) {
      case 'start':
        return this.requests.ask('The owner asks to pay by card', step, () => this.#openCheckout());
      case 'double-click':
        return this.#doubleClick(step);
      case 'pay':
        return this.#pay(step);
      case 'notify':
        return this.#notify(step);
      case 'refresh':
        return this.requests.ask('The owner refreshes the bill', step, () => this.#payer.refresh());
      case 'seats':
        return this.#changeSeats(step);
      case 'cancel':
        return this.#cancel(step);
      case 'card':
        return this.#setCard(step.choices.funds === 'works' ? 'works' : 'declines');
      case 'end':
        return this.#end();
      case 'release':
        return this.requests.release();
      default:
        throw new Error(`A subscription has no move "${step.move}".`);
    }
  }

  async evidence(): Promise<Evidence<BillingFacts>> {
    const { world, account } = this.#payer;
    const { gateway } = world;
    // The ledger is read second, so that it is never behind the books.
    const { invoices, periods, subscriptions: stored } = await world.shop.record(account);
    const { subscriptions, paidBills } = this.#payer;
    const payments = invoices.filter(({ state, dueMinor }) => state === 'paid' && dueMinor !== 0);
    const list = (amounts: number[]): string =>
      amounts.map((amount) => gateway.format(amount)).join(', ') || 'nothing';
    const summary =
      `${gateway.name} collected ${list(paidBills.map(({ keptMinor }) => keptMinor))}; ` +
      `the app booked ${list(payments.map(({ dueMinor }) => dueMinor))}, and its paid periods are ` +
      (periods.map(({ firstDay, lastDay }) => `${firstDay} to ${lastDay}`).join(', ') || 'none');
    const cancelledIds = this.#cancelledIds;
    const facts = {
      payments,
      periods,
      stored,
      subscriptions,
      paidBills,
      cancelledIds,
      priceMinor: account.priceMinor,
    };
    return { facts, summary, currency: gateway.currency };
  }

  async #openCheckout(): Promise<Reply> {
    const reply = await this.#payer.askForCheckout();
    this.#payer.follow(reply);
    return reply;
  }

  /** Opening a checkout takes several calls, so two requests that were sent at once would interleave by chance. */
  async #doubleClick(step: ChaosStep): Promise<string> {
    const open = () => this.#openCheckout();
    const held = { ...step, choices: { mishap: 'hold-reply' } };
    const sentences = [
      await this.#clicks.ask('The owner asks to pay by card', held, open),
      await this.#clicks.ask('The owner asks again', step, open),
      await this.#clicks.release(),
    ];
    return sentences.filter(Boolean).join(' ');
  }

  #pay({ choices }: ChaosStep): string | undefined {
    const { checkoutIds } = this.#payer;
    if (choices.page === 'every-page') {
      const paid = checkoutIds.filter((id) => this.#payer.tryToPay(id));
      if (paid.length === 0) return undefined;
      return `The owner pays on every page that still takes the card, ${paid.length} in all. No event is sent yet.`;
    }
    const isOldest = choices.page === 'oldest-page' && checkoutIds.length > 1;
    const id = checkoutIds.at(isOldest ? 0 : -1);
    if (id === undefined || !this.#payer.tryToPay(id)) return undefined;
    return `The owner pays${isOldest ? ', on the first page that they were given' : ''}. No event is sent yet.`;
  }

  #notify(step: ChaosStep): Promise<string> | undefined {
    const { events } = this.#payer;
    const { topic } = step.choices;
    const wanted = topic === 'payment' ? 'bill-paid' : 'begun-unpaid';
    const event = events.findLast(({ news }) => topic === 'latest-news' || news === wanted);
    return event && this.requests.notify(step, event);
  }

  #changeSeats(step: ChaosStep): Promise<string> {
    const { world, account } = this.#payer;
    const isFewer = step.choices.change === 'fewer';
    this.#seats += isFewer ? -1 : 2;
    const seats = Math.max(this.#seats, 1);
    this.#cancelledIds.clear();
    return this.requests.ask(`The owner asks for ${isFewer ? 'fewer' : 'more'} seats`, step, async () => {
      this.#changes.sent += 1;
      const reply = await world.shop.changeSeats(account, seats);
      this.#changes.answered += 1;
      return reply;
    });
  }

  #cancel(step: ChaosStep): Promise<string> {
    const { world, account, subscriptions } = this.#payer;
    const earlierChanges = this.#changes.answered;
    return this.requests.ask('The owner cancels the plan', step, async () => {
      const reply = await world.shop.cancelPlan(account);
      if (isSuccess(reply) && this.#changes.sent === earlierChanges) {
        for (const { id } of subscriptions) this.#cancelledIds.add(id);
      }
      return reply;
    });
  }

  #setCard(card: 'works' | 'declines'): string | undefined {
    const id = this.#renewingCheckout();
    if (id === undefined) return undefined;
    this.#payer.world.gateway.setCard(id, card);
    return `From now on the card ${card}.`;
  }

  #end(): string | undefined {
    const { gateway } = this.#payer.world;
    const id = this.#renewingCheckout();
    if (id === undefined) return undefined;
    gateway.cancel(id);
    // No job need watch a subscription during its paid days, so the app has to be told in the end.
    for (const event of gateway.events([id])) if (event.news === 'ended') this.requests.owe(event);
    return `Staff end the subscription at ${gateway.name}. Its event is delayed.`;
  }

  #renewingCheckout(): string | undefined {
    const { checkoutIds, world } = this.#payer;
    return checkoutIds.findLast((id) => world.gateway.subscription(id)?.renewsAt !== undefined);
  }
}
