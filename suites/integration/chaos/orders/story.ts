// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type ChaosStep, CheckFailure, isSuccess, type Reply } from 'paygym';
import type { GatewayCall, Handoff, Notification } from '../../drivers/gateway.js';
import type { Purchase } from '../../scenarios/steps/purchase.js';
import { describeAnswer } from '../../world/app-wording.js';
import type { CallKind, Mishaps } from '../mishaps.js';
import type { Scene } from '../scene.js';
import { tellRequest } from '../telling.js';

const REFUND_SHARES: Readonly<Record<string, number>> = { part: 0.3, most: 0.6, all: 1 };

const CALLS: readonly { call: GatewayCall; name: string; isChange: boolean }[] = [
  { call: 'query', name: 'the query', isChange: false },
  { call: 'close', name: 'the call that ends the trade', isChange: true },
  { call: 'refund', name: 'the refund call', isChange: true },
  { call: 'refund-query', name: 'the refund query', isChange: false },
];

/** One order, and what its customer, staff and the gateway do to it. */
export class OrderStory {
  readonly purchase: Purchase;
  readonly #mishaps: Mishaps;
  readonly #scene: Scene;
  readonly #handoffs: Handoff[] = [];
  readonly #seenTradeIds = new Set<string>();
  readonly #refunds: { amountMinor: number; requestId: string }[] = [];
  readonly #unacknowledged = new Set<Notification>();
  #wasCancelled = false;
  #wasSold = false;

  constructor(purchase: Purchase, scene: Scene) {
    this.purchase = purchase;
    this.#scene = scene;
    this.#mishaps = scene.newMishaps(purchase.world.gateway.name, callsAbout(purchase));
  }

  /** What staff have asked to refund. A retry is no new request. */
  get askedBackMinor(): number {
    return this.#refunds.reduce((sum, { amountMinor }) => sum + amountMinor, 0);
  }

  /** The trades that the app opened itself, and that the customer has seen and could still pay. */
  get payableTradeIds(): string[] {
    const { openTradeIds, startedIds } = this.purchase;
    return openTradeIds.filter((id) => startedIds.includes(id) && this.#seenTradeIds.has(id));
  }

  /** True when `noteSale` saw the goods handed over, and the customer had not asked to cancel. */
  get wasSold(): boolean {
    return this.#wasSold;
  }

  /** A full refund takes the goods back, and would then look like the return of a payment that was never accepted. */
  async noteSale(): Promise<void> {
    const { money, order, world } = this.purchase;
    if (this.#wasCancelled || money.paidMinor === 0) return;
    this.#wasSold = (await world.shop.record(order)).handedOver > 0;
  }

  async take(step: ChaosStep): Promise<string | undefined> {
    switch (step.move) {
      case 'start':
        return this.#start(step);
      case 'pay':
        return this.#pay(step);
      case 'notify':
        return this.purchase.world.shop.hasNoNotifications ? this.#refresh(step) : this.#notify(step);
      case 'refresh':
        return this.#refresh(step);
      case 'cancel':
        return this.#cancel(step);
      case 'refund':
      case 'retry':
        return this.#refund(step);
      case 'release':
        return this.#mishaps.release();
      case 'expire':
        return this.#expire();
      default:
        throw new Error(`An order has no move "${step.move}".`);
    }
  }

  /** A notification that no step sent stays lost. */
  async notifyAgain(): Promise<void> {
    for (const notification of [...this.#unacknowledged]) await this.#send(notification);
  }

  async #start(step: ChaosStep): Promise<string> {
    const { purchase } = this;
    const { shop } = purchase.world;
    const behaviour = step.choices.buyer === 'pays-at-once' ? 'pays' : 'needs-password';
    const known = this.#handoffs.length;
    const code = behaviour === 'pays' ? 'pays at once' : 'needs a password';
    const deed = shop.takesPaymentCode
      ? `The cashier scans a payment code that ${code}`
      : 'The customer asks to pay';
    const told = await this.#ask(deed, step, async () => {
      const reply = await purchase.askToPayOnce(behaviour);
      const handoff = isSuccess(reply) ? shop.handoffIn?.(reply) : undefined;
      if (handoff) this.#handoffs.push(handoff);
      return reply;
    });
    const handoff = this.#handoffs.slice(known).at(-1);
    const isAtCashier = handoff && step.choices.buyer !== 'lingers' && this.#visitCashier(handoff);
    return isAtCashier ? `${told} The customer opens the cashier.` : told;
  }

  #visitCashier(handoff: Handoff): string | undefined {
    const id = this.purchase.tryCashier(handoff)?.id;
    if (id !== undefined) this.#seenTradeIds.add(id);
    return id;
  }

  #pay({ choices }: ChaosStep): string | undefined {
    const { purchase } = this;
    const { gateway, shop } = purchase.world;
    const index = choices.page === 'oldest-page' ? 0 : -1;
    const handoff = this.#handoffs.at(index);
    // A trade that names its buyer shows in their wallet, whatever the app has told them.
    const inWallet = purchase.openTradeIds.filter(
      (id) => shop.takesPaymentCode || gateway.trade(id)?.buyerId,
    );
    const id = (handoff && this.#visitCashier(handoff)) ?? inWallet.at(index);
    if (id === undefined || !gateway.pay(id)) return undefined;
    const where = index === 0 && this.#handoffs.length > 1 ? ', on the first page that they were given' : '';
    return `The customer pays ${purchase.format(gateway.money(id).paidMinor)}${where}. No notification is sent yet.`;
  }

  async #notify(step: ChaosStep): Promise<string | undefined> {
    const notification = this.#newsOf(step.choices.topic === 'payment' ? ['payment'] : ['refund', 'closed']);
    if (!notification) return undefined;
    const copies = copiesOf(step);
    const sent = await this.#mishaps.send(step, () => this.#send(notification), copies);
    const deed = `The app is sent ${notification.description}${copies > 1 ? ', twice at once' : ''}`;
    return tellRequest(deed, sent, ({ answer }) => answer);
  }

  #newsOf(topics: readonly ('payment' | 'refund' | 'closed')[]): Notification | undefined {
    for (const id of this.purchase.tradeIds.toReversed()) {
      for (const topic of topics) {
        try {
          return this.purchase.notification(topic, id);
        } catch (error) {
          // The trade has not got that far.
          if (!(error instanceof CheckFailure)) throw error;
        }
      }
    }
    return undefined;
  }

  async #send(notification: Notification): ReturnType<Notification['send']> {
    const outcome = await notification.send();
    if (outcome.acknowledged) this.#unacknowledged.delete(notification);
    else this.#unacknowledged.add(notification);
    return outcome;
  }

  #refresh(step: ChaosStep): Promise<string> {
    const { world, order } = this.purchase;
    return this.#ask('The app is asked to check the payment', step, () => world.shop.refresh(order, 'owner'));
  }

  #cancel(step: ChaosStep): Promise<string> {
    const { world, order } = this.purchase;
    this.#wasCancelled = true;
    const stopWaiting = step.choices.what === 'the-payment' && world.shop.stopWaiting?.bind(world.shop);
    if (stopWaiting)
      return this.#ask('The cashier stops waiting for the payment', step, () => stopWaiting(order));
    return this.#ask('The customer cancels the order', step, () => world.shop.cancel(order, 'owner'));
  }

  #refund(step: ChaosStep): Promise<string> | undefined {
    const { purchase } = this;
    if (step.move === 'refund' && purchase.money.paidMinor > 0) {
      const share = this.#scene.has('partial-refund') ? (REFUND_SHARES[step.choices.size ?? ''] ?? 1) : 1;
      this.#refunds.push({
        amountMinor: Math.ceil(purchase.dueMinor * share),
        requestId: purchase.newRequestId(),
      });
    }
    const refund = this.#refunds.at(-1);
    if (!refund) return undefined;
    const amount = purchase.format(refund.amountMinor);
    const deed =
      step.move === 'retry'
        ? `Staff send the same request for ${amount} again`
        : `Staff ask to refund ${amount}`;
    // To an app that takes no request ids, a copy is a second request.
    const copies = this.#scene.has('retry') ? copiesOf(step) : 1;
    return this.#ask(deed, step, () => purchase.refund(refund.amountMinor, refund.requestId), copies);
  }

  #expire(): string | undefined {
    const id = this.purchase.openTradeIds.at(-1);
    if (id === undefined) return undefined;
    this.purchase.world.gateway.expire(id);
    return 'The unpaid trade lapses.';
  }

  async #ask(
    deed: string,
    step: ChaosStep,
    request: () => Promise<Reply>,
    copies = copiesOf(step),
  ): Promise<string> {
    const sent = await this.#mishaps.send(step, request, copies);
    return tellRequest(copies > 1 ? `${deed}, twice at once` : deed, sent, describeAnswer);
  }
}

function copiesOf({ choices }: ChaosStep): number {
  return choices.copies === 'twice' ? 2 : 1;
}

function callsAbout(purchase: Purchase): CallKind[] {
  const { gateway } = purchase.world;
  const numbers = (): string[] => [...new Set([...purchase.tradeIds, ...purchase.startedIds])];
  return [
    {
      name: 'the call that starts the payment',
      isChange: true,
      inject: (fault) => [gateway.injectAtStart(purchase.mark, fault)],
    },
    ...CALLS.map(
      ({ call, ...kind }): CallKind => ({
        ...kind,
        inject: (fault) => numbers().map((id) => gateway.inject(id, call, fault)),
      }),
    ),
  ];
}
