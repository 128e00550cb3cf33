// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type ChaosStep, CheckFailure, isRefusal, isSuccess, type Reply } from 'paygym';
import type { GatewayCall, Handoff } from '../../drivers/gateway.js';
import type { HoldWorld } from '../../scenarios/steps/deposit.js';
import type { Purchase } from '../../scenarios/steps/purchase.js';
import type { CallKind } from '../mishaps.js';
import { Requests } from '../requests.js';
import { type Evidence, sum } from '../rules.js';
import type { Scene } from '../scene.js';
import { type HoldFacts, holdEvidence } from './facts.js';

/** Of the deposit. */
const SHARES: Readonly<Record<string, number>> = {
  part: 0.3,
  most: 0.6,
  'small-bill': 0.2,
  'large-bill': 1.2,
};

const CALLS: readonly { call: GatewayCall; name: string; isChange: boolean }[] = [
  { call: 'query', name: 'the query', isChange: false },
  { call: 'cancel', name: 'the call that cancels the hold', isChange: true },
  { call: 'capture', name: 'the capture', isChange: true },
  { call: 'refund', name: 'the call that unfreezes', isChange: true },
];

/** Something that staff ask for, perhaps several times. Without a clear answer, it may or may not take effect. */
class Demand {
  readonly amountMinor: number;
  isAccepted = false;
  #unrefused = 0;

  constructor(amountMinor: number) {
    this.amountMinor = amountMinor;
  }

  get mayStand(): boolean {
    return this.#unrefused > 0;
  }

  async send(request: () => Promise<Reply>): Promise<Reply> {
    this.#unrefused += 1;
    const reply = await request();
    if (isRefusal(reply)) this.#unrefused -= 1;
    if (isSuccess(reply)) this.isAccepted = true;
    return reply;
  }
}

/** One booking, and what its customer, staff and the gateway do to its deposit. */
export class HoldStory {
  readonly requests: Requests;
  readonly #purchase: Purchase;
  readonly #world: HoldWorld;
  readonly #handoffs: Handoff[] = [];
  readonly #deductions: { demand: Demand; requestId: string }[] = [];
  /** There once the goods are back. */
  #settlement: Demand | undefined;
  #areGoodsOut = false;
  #hasLapsed = false;

  constructor(purchase: Purchase, world: HoldWorld, scene: Scene) {
    this.#purchase = purchase;
    this.#world = world;
    this.requests = new Requests(scene.newMishaps(world.gateway.name, callsAbout(purchase)));
  }

  async take(step: ChaosStep): Promise<string | undefined> {
    const { shop } = this.#world;
    const { order } = this.#purchase;
    switch (step.move) {
      case 'start':
        return this.#start(step);
      case 'agree':
        return this.#agree(step);
      case 'notify':
        return this.#notify(step);
      case 'refresh':
        return this.requests.ask('The app is asked to check the hold', step, () =>
          shop.refresh(order, 'owner'),
        );
      case 'cancel':
        return this.requests.ask('The customer cancels the booking', step, () => shop.cancel(order, 'owner'));
      case 'collect':
        return this.#collect(step);
      case 'deduct':
      case 'retry':
        return this.#deduct(step);
      case 'return':
        return this.#takeBack(step);
      case 'settle':
        return this.#settle(step);
      case 'lapse':
        return this.#lapse();
      case 'release':
        return this.requests.release();
      default:
        throw new Error(`A deposit has no move "${step.move}".`);
    }
  }

  evidence(): Promise<Evidence<HoldFacts>> {
    const settlement = this.#settlement;
    const demands = [...this.#deductions.map(({ demand }) => demand), ...(settlement ? [settlement] : [])];
    const total = (counts: (demand: Demand) => boolean): number =>
      sum(demands.filter(counts).map(({ amountMinor }) => amountMinor));
    return holdEvidence(this.#purchase, this.#world, {
      leastOwedMinor: total(({ isAccepted }) => isAccepted),
      mostOwedMinor: total(({ mayStand }) => mayStand),
      mustBeSettled: settlement?.isAccepted ?? false,
      mayBeSettled: settlement?.mayStand ?? false,
      hasLapsed: this.#hasLapsed,
    });
  }

  #start(step: ChaosStep): Promise<string> {
    return this.requests.ask('The customer asks for a code to leave the deposit', step, async () => {
      const reply = await this.#purchase.askToPayOnce('needs-password');
      const handoff = isSuccess(reply) ? this.#world.shop.handoffIn?.(reply) : undefined;
      if (handoff) this.#handoffs.push(handoff);
      return reply;
    });
  }

  #agree({ choices }: ChaosStep): string | undefined {
    const isOldest = choices.code === 'oldest-code' && this.#handoffs.length > 1;
    const handoff = this.#handoffs.at(isOldest ? 0 : -1);
    const hold = handoff && this.#purchase.tryCashier(handoff);
    if (!hold || !this.#world.gateway.pay(hold.id)) return undefined;
    const amount = this.#purchase.format(hold.amountMinor);
    return `The customer scans the ${isOldest ? 'first ' : ''}code, and ${amount} is frozen. No notification is sent yet.`;
  }

  #notify(step: ChaosStep): Promise<string> | undefined {
    const topics =
      step.choices.topic === 'freeze' ? ['payment' as const] : (['refund', 'closed', 'payment'] as const);
    for (const id of this.#purchase.tradeIds.toReversed()) {
      for (const topic of topics) {
        try {
          return this.requests.notify(step, this.#purchase.notification(topic, id));
        } catch (error) {
          // The hold has not got that far.
          if (!(error instanceof CheckFailure)) throw error;
        }
      }
    }
    return undefined;
  }

  #collect(step: ChaosStep): Promise<string> {
    return this.requests.ask('Staff ask to hand the goods over', step, async () => {
      const reply = await this.#world.shop.dispatch(this.#purchase.order);
      if (isSuccess(reply)) this.#areGoodsOut = true;
      return reply;
    });
  }

  #deduct(step: ChaosStep): Promise<string> | undefined {
    const purchase = this.#purchase;
    if (step.move === 'deduct' && (this.#areGoodsOut || this.#settlement)) {
      const demand = new Demand(this.#share(step.choices.size));
      this.#deductions.push({ demand, requestId: purchase.newRequestId() });
    }
    const deduction = this.#deductions.at(-1);
    if (!deduction) return undefined;
    const { demand, requestId } = deduction;
    const told = purchase.format(demand.amountMinor);
    const deed =
      step.move === 'retry' ? `Staff send the same request for ${told} again` : `Staff ask to deduct ${told}`;
    const request = { amount: (demand.amountMinor / 100).toFixed(2), requestId };
    return this.requests.ask(deed, step, () =>
      demand.send(() => this.#world.shop.deduct(purchase.order, request, 'staff')),
    );
  }

  #takeBack(step: ChaosStep): Promise<string> | undefined {
    if (!this.#areGoodsOut) return undefined;
    this.#areGoodsOut = false;
    const billMinor = this.#share(step.choices.bill);
    const takeBack = async (): Promise<void> => {
      await this.#world.shop.takeBack(this.#purchase.order, billMinor);
      this.#settlement = new Demand(billMinor);
    };
    const deed = `The goods come back, with a bill of ${this.#purchase.format(billMinor)}`;
    return this.requests.send(deed, step, takeBack, () => 'that it has noted that');
  }

  #settle(step: ChaosStep): Promise<string> | undefined {
    const settlement = this.#settlement;
    if (!settlement) return undefined;
    return this.requests.ask('Staff ask to settle the deposit', step, () =>
      settlement.send(() => this.#world.shop.settle(this.#purchase.order, 'staff')),
    );
  }

  #lapse(): string | undefined {
    const { gateway } = this.#world;
    const id = this.#purchase.tradeIds.findLast((candidate) => gateway.trade(candidate)?.state !== 'closed');
    if (id === undefined) return undefined;
    const { paidMinor, refundedMinor } = gateway.money(id);
    gateway.endHold(id);
    if (paidMinor === 0) return 'The code lapses unused.';
    if (gateway.money(id).refundedMinor === refundedMinor) return undefined;
    this.#hasLapsed = true;
    // No job need watch a frozen hold, so the app has to be told in the end.
    this.requests.owe(gateway.notification(id, 'refund'));
    return `The hold runs out, and ${gateway.name} releases what is left. Its notification is delayed.`;
  }

  #share(size = ''): number {
    return Math.ceil(this.#purchase.dueMinor * (SHARES[size] ?? 0));
  }
}

function callsAbout(purchase: Purchase): CallKind[] {
  const { gateway } = purchase.world;
  return [
    {
      name: 'the call that makes the code',
      isChange: true,
      inject: (fault) => [gateway.injectAtStart(purchase.mark, fault)],
    },
    ...CALLS.map(
      ({ call, ...kind }): CallKind => ({
        ...kind,
        inject: (fault) => purchase.startedIds.map((id) => gateway.inject(id, call, fault)),
      }),
    ),
  ];
}
