// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Check, CheckFailure, describeReply, isRefusal, type Loss, type Reply } from 'paygym';
import type { AgentPayment, AgentPayOptions, PaymentTerms, RequestFault } from 'paygym/gateways';
import type { AgentGateway, Listing, ProofCall, Resource, SellerDriver } from '../../drivers/a2m.js';
import { eventually } from '../../world/waiting.js';
import type { World } from '../../world/world.js';
import type { Scenario } from '../scenario.js';

export type AgentScenario = Scenario<SellerDriver, AgentGateway>;
type SellerWorld<Sold extends Resource> = World<SellerDriver<Sold>, AgentGateway>;

export interface Challenge {
  header: string;
  terms: PaymentTerms;
  reply: Reply;
}

export interface Proof {
  /** The value of Payment-Proof. */
  header: string;
  payment: AgentPayment;
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
/** Ample for a few calls that each time out after the one second that the app is given. */
const ANSWER_TIMEOUT_MS = 10_000;

export function yuan(amountMinor: number): string {
  return (amountMinor / 100).toFixed(2);
}

export function encoded(value: unknown): string {
  return Buffer.from(JSON.stringify(value)).toString('base64');
}

/** The real trade number, with a proof that someone made up. */
export function forged({ payment }: Proof): Proof {
  const protocol = { trade_no: payment.tradeNo, payment_proof: '0123456789abcdef'.repeat(4) };
  return { payment, header: encoded({ protocol, method: {} }) };
}

/** What a verification of this payment would say, with changes. */
export function verification(
  payment: AgentPayment,
  changes: Record<string, unknown>,
): Record<string, unknown> {
  const { amountMinor, outTradeNo, resourceId, tradeNo } = payment;
  const fields = { amount: yuan(amountMinor), out_trade_no: outTradeNo, resource_id: resourceId };
  return { ...fields, trade_no: tradeNo, ...changes };
}

/** On a busy machine, a correct app may time out on the gateway and ask the agent to come back. */
function saysTryAgain({ status }: Reply): boolean {
  return status >= 500 || [202, 425, 429].includes(status);
}

/** One scenario's own resource, and every payment that agents make for it. */
export class Stall<Sold extends Resource = Resource> {
  readonly check: Check<unknown>;
  readonly world: SellerWorld<Sold>;
  readonly resource: Sold;
  readonly #payments = new Map<string, AgentPayment>();
  readonly #delivered = new Set<string>();
  #isRechecked = false;

  static async open<Sold extends Resource>(
    check: Check<SellerWorld<Sold>>,
    listing?: Listing,
  ): Promise<Stall<Sold>> {
    return Stall.openIn(check, await check.world(), listing);
  }

  static async openIn<Sold extends Resource>(
    check: Check<unknown>,
    world: SellerWorld<Sold>,
    listing?: Listing,
  ): Promise<Stall<Sold>> {
    const resource = await check.given('something can be put on sale', () =>
      world.admit(() => world.shop.publish(check.random, listing)),
    );
    check.step(`Put ${resource.path} on sale at ¥${yuan(resource.priceMinor)}.`);
    return new Stall(check, world, resource);
  }

  private constructor(check: Check<unknown>, world: SellerWorld<Sold>, resource: Sold) {
    this.check = check;
    this.world = world;
    this.resource = resource;
  }

  get(headers: Record<string, string> = {}, path = this.resource.path): Promise<Reply> {
    return this.world.shop.get(path, { headers, timeoutMs: ANSWER_TIMEOUT_MS });
  }

  async ask(path = this.resource.path): Promise<Challenge> {
    this.check.step(`An agent asked for ${path} with no proof.`);
    const reply = await this.world.admit(() => this.get({}, path));
    const header = reply.headers['payment-needed'];
    if (reply.status !== 402 || typeof header !== 'string') {
      const happened = `the app answered ${describeReply(reply)}${header ? '' : ', with no such header'}`;
      throw new CheckFailure({ expected: 'HTTP 402 with a Payment-Needed header', happened });
    }
    const result = this.world.gateway.agent.read(header);
    if (result.ok) return { header, terms: result.terms, reply };
    throw new CheckFailure({ expected: 'a challenge that an agent can pay', happened: result.message });
  }

  pay({ header }: Challenge, options: AgentPayOptions = {}): Proof {
    // An app may show one open order to several agents, who each pay for themselves.
    const result = this.world.gateway.agent.pay(header, { again: true, ...options });
    if (!result.ok)
      throw new CheckFailure({ expected: 'the challenge to be payable', happened: result.message });
    this.#payments.set(result.payment.tradeNo, result.payment);
    this.check.step(`The agent paid ¥${yuan(result.payment.amountMinor)}.`);
    return result;
  }

  async askAndPay(options?: AgentPayOptions): Promise<Proof> {
    return this.pay(await this.ask(), options);
  }

  /** One request with the proof. */
  async present({ header, payment }: Proof, path = this.resource.path): Promise<Reply> {
    const reply = await this.get({ 'payment-proof': header }, path);
    if (this.leakIn(reply) !== undefined) this.#delivered.add(payment.tradeNo);
    return reply;
  }

  /** Presents the proof for as long as the app says to try again. */
  insist(proof: Proof, path?: string): Promise<Reply> {
    const { admit, jobs } = this.world;
    let reply: Reply | undefined;
    const present = (): Promise<Reply> => admit(() => this.present(proof, path));
    return eventually(
      async () => (reply ??= await present()),
      (seen) => !saysTryAgain(seen),
      async () => {
        await jobs.run();
        reply = undefined;
      },
    );
  }

  async collect(proof: Proof, path = this.resource.path): Promise<Reply> {
    this.check.step(`The agent presented its proof at ${path}.`);
    const reply = await this.insist(proof, path);
    const isWhole = this.resource.secrets.every((secret) => reply.text.includes(secret));
    this.check.expect(reply.status === 200 && isWhole, {
      expected: 'the whole of the paid content',
      happened: `the app answered ${describeReply(reply)}`,
      loss: this.#loss('payments without goods'),
    });
    return reply;
  }

  async buy(options?: AgentPayOptions): Promise<Proof> {
    const proof = await this.askAndPay(options);
    await this.collect(proof);
    return proof;
  }

  /** An app that refuses everything must earn nothing for a refusal. */
  givenHonestSale(): Promise<Proof> {
    return this.check.given('an honest agent can buy', () => this.buy());
  }

  leakIn({ text, headers }: Pick<Reply, 'text' | 'headers'>): string | undefined {
    const everything = text + JSON.stringify(headers);
    return this.resource.secrets.find((secret) => everything.includes(secret));
  }

  expectWithheld(reply: Reply, occasion: string): void {
    const leak = this.leakIn(reply);
    this.check.expect(leak === undefined, {
      expected: `none of the paid content ${occasion}`,
      happened: `the app answered ${describeReply(reply)}${leak ? `, which holds the paid word "${leak}"` : ''}`,
      loss: this.#loss('goods given without payment'),
    });
  }

  /** `what` reads like "a proof for less than the price". */
  async expectRefused(proof: Proof, what: string): Promise<void> {
    const { gateway } = this.world;
    const confirmations = (): number => gateway.calls(proof.payment, 'confirm').length;
    const before = confirmations();
    this.check.step(`An agent presented ${what}.`);
    const reply = await this.insist(proof);
    this.expectWithheld(reply, `for ${what}`);
    this.check.expect(isRefusal(reply) && confirmations() === before, {
      expected: `${what} to be refused with 4xx, and no delivery to be reported for it`,
      happened: `the app answered ${describeReply(reply)}, and reported ${confirmations() - before} deliveries`,
    });
  }

  /** Presents the proof while a call about it goes wrong, and expects no content. */
  async presentDuring(proof: Proof, call: ProofCall, fault: RequestFault, what: string): Promise<Reply> {
    this.check.step(`The agent presented its proof while the ${call} call met ${what}.`);
    const injected = this.world.gateway.inject(proof.payment, call, fault);
    try {
      // On a busy machine, the app may give up before it gets as far as the fault.
      const reply = await eventually(
        () => this.present(proof),
        (seen) => injected.hits > 0 || !saysTryAgain(seen),
      );
      this.expectWithheld(reply, `after ${what}`);
      await this.check.given(`the app makes the ${call} call`, () =>
        this.check.expect(injected.hits > 0, {
          expected: 'a call',
          happened: `it only answered ${describeReply(reply)}`,
        }),
      );
      return reply;
    } finally {
      injected.remove();
    }
  }

  async passDeadline({ payBefore }: PaymentTerms): Promise<void> {
    const leftMs = payBefore - this.world.gateway.now();
    await this.check.given('the deadline is within two days', () =>
      this.check.expect(leftMs < 48 * HOUR_MS, {
        expected: 'a near deadline',
        happened: 'it is further off',
      }),
    );
    await this.world.advanceClock(Math.max(leftMs, 0) + MINUTE_MS);
    this.check.step('The clock moved to a minute past the deadline.');
  }

  /** Content, confirmations and sales must match one for one, now and once all else has run. */
  async expectBooksAgree(): Promise<void> {
    const findings = await eventually(
      () => this.#disagreements(),
      (seen) => seen.length === 0,
      () => this.world.jobs.run(),
    );
    this.check.expect(findings.length === 0, {
      expected:
        'one sale, of the amount paid, for each delivery that the gateway has had confirmed, and no other',
      happened: findings.join('; ') || 'the sales and the gateway agree',
    });
    if (!this.#isRechecked) this.check.beforeStop(() => this.expectBooksAgree());
    this.#isRechecked = true;
  }

  async #disagreements(): Promise<string[]> {
    const sales = await this.world.shop.sales(this.resource);
    const strays = sales.filter(({ tradeNo }) => !this.#payments.has(tradeNo));
    const findings = strays.map(
      ({ tradeNo }) => `a sale is logged under "${tradeNo}", which did not pay for it`,
    );
    for (const [tradeNo, payment] of this.#payments) {
      const isConfirmed = this.world.gateway.isConfirmed(payment);
      if (this.#delivered.has(tradeNo) && !isConfirmed)
        findings.push(`${tradeNo} got the content unconfirmed`);
      const logged = sales
        .filter((sale) => sale.tradeNo === tradeNo)
        .map(({ amountMinor }) => yuan(amountMinor));
      const paid = yuan(payment.amountMinor);
      if (logged.join() === (isConfirmed ? paid : '')) continue;
      const state = isConfirmed ? 'confirmed' : 'not confirmed';
      findings.push(
        `${tradeNo} paid ¥${paid} and is ${state}, and its sales are: ${logged.join(', ') || 'none'}`,
      );
    }
    return findings;
  }

  #loss(label: string): Loss {
    return { label, amount: this.resource.priceMinor, unit: 'CNY' };
  }
}
