// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ChaosStep, Reply } from 'paygym';
import type { ProofCall } from '../../drivers/a2m.js';
import { requestFault } from '../../drivers/alipay-faults.js';
import { type Proof, type Stall, yuan } from '../../scenarios/a2m/stall.js';
import type { CallKind } from '../mishaps.js';
import { Requests } from '../requests.js';
import type { Evidence } from '../rules.js';
import { MINUTE_MS, type Scene } from '../scene.js';
import type { PaymentFacts, SaleFacts } from './invariants.js';

const PRICE_RISE_MINOR = 150;
/** Healing moves the clock a little before it gives up. */
const DEADLINE_MARGIN_MS = 4 * MINUTE_MS;

const CALLS: readonly { call: ProofCall; name: string; isChange: boolean }[] = [
  { call: 'verify', name: 'the verification', isChange: false },
  { call: 'confirm', name: 'the confirmation', isChange: true },
];

interface Buyer {
  proof: Proof;
  isServed: boolean;
  isWaiting: boolean;
  /** How many confirmations the app had sent when it was last killed. */
  forgottenCalls: number;
}

/** One thing on sale, and the agents that buy it. */
export class SaleStory {
  readonly #stall: Stall;
  readonly #requests: Requests;
  readonly #buyers: Buyer[] = [];

  constructor(stall: Stall, scene: Scene) {
    this.#stall = stall;
    const { gateway } = stall.world;
    const calls = CALLS.map(
      ({ call, ...kind }): CallKind => ({
        ...kind,
        inject: (fault) =>
          this.#buyers.map(({ proof }) => gateway.inject(proof.payment, call, requestFault({}, call, fault))),
      }),
    );
    this.#requests = new Requests(scene.newMishaps('Alipay', calls));
  }

  async take(step: ChaosStep): Promise<string | undefined> {
    switch (step.move) {
      case 'pay':
        return this.#pay();
      case 'present':
        return this.#present(step);
      case 'reprice':
        return this.#reprice();
      case 'release':
        return this.#requests.release();
      default:
        throw new Error(`A sale has no move "${step.move}".`);
    }
  }

  /** An answer that reached the app just before it died may rightly be forgotten. */
  noteRestart(): void {
    for (const buyer of this.#buyers) buyer.forgottenCalls = this.#confirmations(buyer).length;
  }

  /** The agents whose proofs must still be honoured come back. */
  recallBuyers(): void {
    const latest = this.#stall.world.gateway.now() + DEADLINE_MARGIN_MS;
    for (const buyer of this.#buyers) {
      buyer.isWaiting = buyer.proof.payment.payBefore > latest || this.#confirmations(buyer).length > 0;
    }
  }

  async presentAgain(): Promise<void> {
    for (const buyer of this.#buyers.filter(({ isWaiting }) => isWaiting)) await this.#fetch(buyer);
  }

  async evidence(): Promise<Evidence<SaleFacts>> {
    const { world, resource } = this.#stall;
    // The gateway is read second, so that it is never behind the books.
    const sales = await world.shop.sales(resource);
    const payments = this.#buyers.map((buyer): PaymentFacts => {
      const { payment } = buyer.proof;
      // Only of a held call is it known whether the app was still listening.
      const known = this.#confirmations(buyer)
        .slice(buyer.forgottenCalls)
        .filter(({ fault, outcome, abandonedAt }) => fault === 'hold' && outcome === 'ok' && !abandonedAt);
      return {
        paidMinor: payment.amountMinor,
        salesMinor: sales
          .filter(({ tradeNo }) => tradeNo === payment.tradeNo)
          .map(({ amountMinor }) => amountMinor),
        isConfirmed: world.gateway.isConfirmed(payment),
        knownConfirmations: known.length,
        isServed: buyer.isServed,
        isWaiting: buyer.isWaiting,
      };
    });
    const straySales = sales.length - payments.flatMap(({ salesMinor }) => salesMinor).length;
    const strays = straySales > 0 ? [`${straySales} more sales are logged under no payment`] : [];
    const summary = [...payments.map(describePayment), ...strays].join('; ');
    return { facts: { payments, straySales }, summary, currency: 'CNY' };
  }

  async #pay(): Promise<string> {
    const proof = await this.#stall.askAndPay();
    const number = this.#buyers.push({ proof, isServed: false, isWaiting: false, forgottenCalls: 0 });
    return `Agent ${number} gets a challenge, and pays ¥${yuan(proof.payment.amountMinor)}.`;
  }

  #present(step: ChaosStep): Promise<string> | undefined {
    const index = step.choices.agent === 'oldest-agent' ? 0 : this.#buyers.length - 1;
    const buyer = this.#buyers[index];
    return (
      buyer && this.#requests.ask(`Agent ${index + 1} presents its proof`, step, () => this.#fetch(buyer))
    );
  }

  async #fetch(buyer: Buyer): Promise<Reply> {
    const reply = await this.#stall.present(buyer.proof);
    if (this.#stall.leakIn(reply) !== undefined) {
      buyer.isServed = true;
      buyer.isWaiting = false;
    }
    return reply;
  }

  async #reprice(): Promise<string> {
    const { world, resource } = this.#stall;
    const priceMinor = resource.priceMinor + PRICE_RISE_MINOR;
    await world.shop.reprice(resource, priceMinor);
    return `The price goes up to ¥${yuan(priceMinor)}.`;
  }

  #confirmations({ proof }: Buyer) {
    return this.#stall.world.gateway.calls(proof.payment, 'confirm');
  }
}

function describePayment(
  { paidMinor, isConfirmed, isServed, salesMinor }: PaymentFacts,
  index: number,
): string {
  const sales = salesMinor.map((amountMinor) => `¥${yuan(amountMinor)}`).join(', ') || 'none';
  return (
    `agent ${index + 1} paid ¥${yuan(paidMinor)} and was ${isServed ? '' : 'not '}served, ` +
    `its delivery is ${isConfirmed ? '' : 'not '}confirmed, and its sales are: ${sales}`
  );
}
