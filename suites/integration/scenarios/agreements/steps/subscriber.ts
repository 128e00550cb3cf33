// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setTimeout as delay } from 'node:timers/promises';
import { CheckFailure, describeReply, isSuccess, type Loss, type Reply } from 'paygym';
import type {
  Account,
  AccountRecord,
  AgreementCall,
  AgreementGateway,
  Day,
  GatewayAgreement,
  SubscriptionApp,
} from '../../../drivers/agreements.js';
import type { CallFault, InjectedFault, Notification } from '../../../drivers/gateway.js';
import { eventually } from '../../../world/waiting.js';
import { POLL_INTERVAL_MS, type World } from '../../../world/world.js';
import type { ScenarioCheck } from '../../scenario.js';
import { addDays, Calendar } from './calendar.js';

/** One account of the app, and what its owner, the provider and time do to it. */
export class Subscriber<App extends SubscriptionApp = SubscriptionApp> {
  readonly check: ScenarioCheck<App, AgreementGateway>;
  readonly world: World<App, AgreementGateway>;
  readonly calendar: Calendar;
  readonly account: Account;
  readonly seats: number;
  /** Every agreement that the buyer has been shown, oldest first. */
  readonly agreementIds: string[] = [];
  /** The invoices that staff have marked paid. */
  readonly paidElsewhere = new Set<string>();
  /** The first day of the first paid period that is still to come. */
  nextPeriodDay: Day;
  #faults: InjectedFault[] = [];

  constructor(
    check: Subscriber<App>['check'],
    world: Subscriber<App>['world'],
    account: Account,
    seats: number,
  ) {
    this.check = check;
    this.world = world;
    this.calendar = Calendar.of(world);
    this.account = account;
    this.seats = seats;
    this.nextPeriodDay = this.calendar.today;
    world.recorder?.follow(() => this.agreementIds);
  }

  /** The merchant's number for the newest agreement. */
  get id(): string {
    const id = this.agreementIds.at(-1);
    if (id === undefined) throw new Error('No agreement has been offered yet.');
    return id;
  }

  get agreement(): GatewayAgreement {
    return this.world.gateway.agreement(this.id);
  }

  get keptMinor(): number {
    return this.agreementIds.reduce((sum, id) => sum + this.world.gateway.agreement(id).keptMinor, 0);
  }

  record(): Promise<AccountRecord> {
    return this.world.shop.record(this.account);
  }

  loss(label: string, amount: number): Loss {
    return { label, amount, unit: this.world.gateway.currency };
  }

  async ask(description: string, request: () => Promise<Reply>): Promise<Reply> {
    const reply = await request();
    this.check.step(`${description}. The app answered ${describeReply(reply)}.`);
    return reply;
  }

  /** The owner asks to sign, and is shown the terms. */
  async offer(body?: unknown): Promise<void> {
    const { shop, admit } = this.world;
    this.openTerms(
      await admit(() =>
        this.ask('The owner asked to sign', () => shop.startSigning(this.account, 'owner', body)),
      ),
    );
  }

  openTerms(reply: Reply): void {
    const { shop, gateway } = this.world;
    const handoff = isSuccess(reply) ? shop.handoffIn(reply) : undefined;
    const visit = handoff ? gateway.open(handoff) : { refusal: `the app answered ${describeReply(reply)}` };
    if ('refusal' in visit) {
      throw new CheckFailure({
        expected: `an agreement that can be signed in ${gateway.name}`,
        happened: visit.refusal,
      });
    }
    if (!this.agreementIds.includes(visit.id)) this.agreementIds.push(visit.id);
  }

  sign(): void {
    if (!this.world.gateway.sign(this.id)) {
      throw new CheckFailure({
        expected: 'the agreement to wait for its signature',
        happened: 'it could not be signed',
      });
    }
    this.check.step('The owner signed in the wallet.');
  }

  async deliver(notification: Notification): ReturnType<Notification['send']> {
    const result = await this.world.admit(() => notification.send());
    this.check.step(`Sent ${notification.description}. The app answered ${result.answer}.`);
    return result;
  }

  async deliverUnsent(): Promise<void> {
    for (const notification of this.agreementIds.flatMap((id) => this.world.gateway.unsent(id))) {
      await this.deliver(notification);
    }
  }

  /** What happens in an ordinary while: Alipay sends its news, and the jobs run. */
  readonly carryOn = async (): Promise<void> => {
    await this.deliverUnsent();
    await this.world.jobs.run();
  };

  /** Enough runs to issue an invoice, charge it, and follow the charge up. */
  async letJobsWork(): Promise<void> {
    await this.world.jobs.run();
    await this.world.jobs.run();
    await delay(POLL_INTERVAL_MS);
    await this.world.jobs.run();
    this.check.step('Ran the scheduled jobs three times.');
  }

  async waitUntilDay(day: Day): Promise<void> {
    await this.calendar.until(day);
    this.check.step(`It became ${day} in Beijing.`);
  }

  waitDays(count: number): Promise<void> {
    return this.waitUntilDay(addDays(this.calendar.today, count));
  }

  /** Until the day on which the next period is invoiced. Set faults first: others may run the jobs at once. */
  waitForRenewal(): Promise<void> {
    return this.waitUntilDay(addDays(this.nextPeriodDay, -this.world.shop.noticeDays));
  }

  /** Goes to the renewal, and returns the number of its charge, which has no result yet. */
  async renewIntoPending(outcome: 'pending' | 'accepted' = 'pending'): Promise<string> {
    this.world.gateway.setChargeOutcome(this.id, outcome);
    await this.waitForRenewal();
    return this.check.given('the app charges a renewal', async () => {
      const number = await eventually(() => this.agreement.pendingCharge, Boolean, this.carryOn);
      if (!number)
        throw new CheckFailure({ expected: 'a charge for the next period', happened: 'there was none' });
      this.check.step(`The renewal was charged as ${number}, which is ${outcome} and not paid.`);
      return number;
    });
  }

  settleCharge(result: 'paid' | 'failed'): void {
    this.world.gateway.settleCharge(this.id, result);
    this.check.step(`At the gateway, the pending charge ${result === 'paid' ? 'was paid' : 'failed'}.`);
  }

  inject(call: AgreementCall, fault: CallFault): InjectedFault {
    const injected = this.world.gateway.inject(this.id, call, fault);
    this.#faults.push(injected);
    this.check.step(`Set a fault on ${call} calls: ${Object.values(fault).join(', ')}.`);
    return injected;
  }

  async awaitHit(
    fault: InjectedFault,
    nudge: () => Promise<unknown> = () => this.world.jobs.run(),
  ): Promise<void> {
    const hits = await eventually(() => fault.hits, Boolean, nudge);
    await this.check.given(`the app calls ${this.world.gateway.name}`, () =>
      this.check.expect(hits > 0, { expected: 'a call that meets the fault', happened: 'there was none' }),
    );
  }

  heal(): void {
    if (this.#faults.length > 0) this.check.step('Removed the faults.');
    for (const fault of this.#faults.splice(0)) fault.remove();
  }

  /** Others will move the clock further, and this account should not be charged each time. */
  async leave(): Promise<void> {
    const { gateway, admit } = this.world;
    this.heal();
    for (const id of this.agreementIds) {
      gateway.settleCharge(id, 'failed');
      if (gateway.agreement(id).state !== 'active') continue;
      gateway.endInWallet(id);
      await admit(() => gateway.notification(id, 'unsign').send());
    }
  }
}
