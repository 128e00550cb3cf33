// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type ChaosStep, isSuccess } from 'paygym';
import type { AgreementCall, AgreementGateway, ChargeOutcome } from '../../drivers/agreements.js';
import type { Subscriber } from '../../scenarios/agreements/steps/subscriber.js';
import type { CallKind } from '../mishaps.js';
import { Requests } from '../requests.js';
import { type Evidence, sum } from '../rules.js';
import type { Scene } from '../scene.js';
import type { AccountFacts } from './invariants.js';

const CALLS: readonly { call: AgreementCall; name: string; isChange: boolean }[] = [
  { call: 'charge', name: 'the charge', isChange: true },
  { call: 'query', name: 'the query about a charge', isChange: false },
  { call: 'unsign', name: 'the call that ends the agreement', isChange: true },
];

const OUTCOMES: Readonly<Record<ChargeOutcome, string>> = {
  pending: 'are left waiting for a result',
  accepted: 'are answered with success, but wait for a result',
  declined: 'are declined',
  paid: 'are paid at once',
};

export function callsAbout(gateway: AgreementGateway, agreementIds: () => readonly string[]): CallKind[] {
  return CALLS.map(({ call, ...kind }) => ({
    ...kind,
    inject: (fault) => agreementIds().map((id) => gateway.inject(id, call, fault)),
  }));
}

/** One account, and what its owner and the gateway do to it. */
export class AccountStory {
  readonly subscriber: Subscriber;
  readonly #gateway: AgreementGateway;
  readonly #ids: string[];
  readonly #requests: Requests;
  readonly #withdrawnIds = new Set<string>();
  #seats: number;
  #mayHaveFailed = false;
  #hasSkippedWeeks = false;
  #hadRivalCharges = false;

  constructor(subscriber: Subscriber, scene: Scene) {
    this.subscriber = subscriber;
    this.#gateway = subscriber.world.gateway;
    this.#ids = subscriber.agreementIds;
    this.#seats = subscriber.seats;
    const calls = callsAbout(this.#gateway, () => this.#ids);
    this.#requests = new Requests(scene.newMishaps(this.#gateway.name, calls));
  }

  async take(step: ChaosStep): Promise<string | undefined> {
    const { world, account } = this.subscriber;
    switch (step.move) {
      case 'offer':
        return this.#offer(step);
      case 'sign':
        return this.#sign(step);
      case 'notify':
        return this.#notify(step);
      case 'refresh':
        return this.#requests.ask('The owner refreshes the bill', step, () =>
          world.shop.refresh(account, 'owner'),
        );
      case 'wallet':
        return this.#setOutcome(step);
      case 'decide':
        return this.#decide(step.choices.result === 'failed' ? 'failed' : 'paid');
      case 'seats':
        return this.#dropSeat(step);
      case 'end':
        return this.#end(step);
      case 'unsign':
        return this.#unsign();
      case 'release':
        return this.#requests.release();
      default:
        throw new Error(`An account has no move "${step.move}".`);
    }
  }

  /** From now on, an invoice may be out of step with the agreement's dates. */
  noteSkippedWeeks(): void {
    this.#hasSkippedWeeks = true;
  }

  noteChargesUnderWay(): void {
    for (const id of this.#ids) {
      const waiting = this.#gateway
        .chargeCalls(id)
        .filter(({ isOnItsWay, wasCalledOff }) => isOnItsWay && !wasCalledOff);
      if (new Set(waiting.map(({ number }) => number)).size > 1) this.#hadRivalCharges = true;
    }
  }

  /** The wallet works again, waiting charges are paid, and the gateway repeats its notifications. */
  async mend(): Promise<void> {
    for (const id of this.#ids) {
      this.#gateway.setChargeOutcome(id, 'paid');
      this.#gateway.settleCharge(id, 'paid');
    }
    await this.#requests.notifyAgain();
  }

  /** Its links are used up too, or every later run of the jobs would have to ask about them. */
  leave(): Promise<void> {
    for (const id of this.#ids) if (this.#gateway.agreement(id).state === 'offered') this.#gateway.sign(id);
    return this.subscriber.leave();
  }

  async evidence(): Promise<Evidence<AccountFacts>> {
    const { subscriber } = this;
    const gateway = this.#gateway;
    // The ledger is read second, so that it is never behind the books.
    const record = await subscriber.record();
    const costOf = (invoice: string | null): number =>
      record.invoices.find(({ number }) => number === invoice)?.dueMinor ?? subscriber.account.priceMinor;
    const facts: AccountFacts = {
      record,
      agreements: this.#ids.map((id) => ({
        ...gateway.agreement(id),
        status: record.agreements.find((stored) => stored.id === id)?.status,
        isWithdrawn: this.#withdrawnIds.has(id),
      })),
      owedMinor: sum(record.periods.map(({ invoice }) => costOf(invoice))),
      keptMinor: subscriber.keptMinor,
      hadRivalCharges: this.#hadRivalCharges,
      isChargeable: !this.#mayHaveFailed && !this.#hasSkippedWeeks,
    };
    const invoices = record.invoices.map(({ state, dueMinor }) => `${gateway.format(dueMinor)} ${state}`);
    const summary = [
      `the invoices are ${invoices.join(', ')}`,
      `the paid periods number ${record.periods.length}`,
      `${gateway.format(facts.keptMinor)} was really paid and kept`,
      ...facts.agreements.map(
        ({ state, status = 'unknown' }, index) =>
          `agreement ${index + 1} is ${status} in the app and ${state} at ${gateway.name}`,
      ),
    ].join('; ');
    return { facts, summary, currency: gateway.currency };
  }

  get #signedIds(): string[] {
    return this.#ids.filter((id) => this.#gateway.agreement(id).state !== 'offered');
  }

  #offer(step: ChaosStep): Promise<string> {
    const { world, account } = this.subscriber;
    return this.#requests.ask('The owner asks for a link to sign', step, async () => {
      const reply = await world.shop.startSigning(account, 'owner');
      const handoff = isSuccess(reply) ? world.shop.handoffIn(reply) : undefined;
      const visit = handoff && this.#gateway.open(handoff);
      if (visit && 'id' in visit && !this.#ids.includes(visit.id)) this.#ids.push(visit.id);
      return reply;
    });
  }

  #sign({ choices }: ChaosStep): string | undefined {
    const isOldest = choices.link === 'oldest-link' && this.#ids.length > 1;
    const id = this.#ids.at(isOldest ? 0 : -1);
    if (id === undefined || !this.#gateway.sign(id)) return undefined;
    return `The owner signs${isOldest ? ', with the first link' : ''}. No notification is sent yet.`;
  }

  #notify(step: ChaosStep): Promise<string> | undefined {
    const { topic } = step.choices;
    const news =
      topic === 'old-news'
        ? this.#signedIds.map((id) => this.#gateway.notification(id, 'sign'))
        : this.#ids.flatMap((id) => this.#gateway.unsent(id));
    const notification = news.at(topic === 'latest-news' ? -1 : 0);
    return notification && this.#requests.notify(step, notification);
  }

  #setOutcome({ choices }: ChaosStep): string | undefined {
    const id = this.#ids.at(-1);
    if (id === undefined) return undefined;
    const outcome = choices.outcome as ChargeOutcome;
    this.#gateway.setChargeOutcome(id, outcome);
    if (outcome === 'declined') this.#mayHaveFailed = true;
    return `From now on, charges ${OUTCOMES[outcome]}.`;
  }

  #decide(result: 'paid' | 'failed'): string | undefined {
    const id = this.#ids.find((candidate) => this.#gateway.agreement(candidate).pendingCharge);
    if (id === undefined) return undefined;
    this.#gateway.settleCharge(id, result);
    if (result === 'failed') this.#mayHaveFailed = true;
    return `The waiting charge ${result === 'paid' ? 'is paid' : 'fails'}. No notification is sent yet.`;
  }

  #dropSeat(step: ChaosStep): Promise<string> {
    const { world, account } = this.subscriber;
    const seats = Math.max(--this.#seats, 1);
    return this.#requests.ask('The owner asks for one seat less', step, () =>
      world.shop.changeSeats(account, seats),
    );
  }

  #end(step: ChaosStep): Promise<string> {
    const { world, account } = this.subscriber;
    const known = [...this.#ids];
    return this.#requests.ask('The owner ends the agreement in the app', step, async () => {
      const reply = await world.shop.endAgreement(account, 'owner');
      if (isSuccess(reply)) for (const id of known) this.#withdrawnIds.add(id);
      return reply;
    });
  }

  #unsign(): string | undefined {
    const id = this.#ids.findLast((candidate) => this.#gateway.agreement(candidate).state === 'active');
    if (id === undefined) return undefined;
    this.#gateway.endInWallet(id);
    // No job need watch an agreement between charges, so the app has to be told in the end.
    this.#requests.owe(this.#gateway.notification(id, 'unsign'));
    return 'The owner ends the agreement in the wallet. Its notification is delayed.';
  }
}
