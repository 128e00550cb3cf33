// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setTimeout as delay } from 'node:timers/promises';
import { CheckFailure, describeReply, isSuccess, type Reply } from 'paygym';
import type { Account, Day } from '../../../drivers/agreements.js';
import type { InjectedFault, Notification } from '../../../drivers/gateway.js';
import type {
  Bill,
  BilledApp,
  BillingCall,
  BillingEvent,
  BillingFault,
  BillingFaultHandle,
  CheckoutTerms,
  GatewaySubscription,
  SubscriptionGateway,
} from '../../../drivers/subscriptions.js';
import { POLL_INTERVAL_MS, type World } from '../../../world/world.js';
import { addDays, Calendar, dayAt } from '../../agreements/steps/calendar.js';
import type { ScenarioCheck } from '../../scenario.js';

/** One account of the app, and what its owner, the provider and time do to it. */
export class Payer<App extends BilledApp = BilledApp> {
  readonly check: ScenarioCheck<App, SubscriptionGateway>;
  readonly world: World<App, SubscriptionGateway>;
  readonly calendar: Calendar;
  readonly account: Account;
  readonly seats: number;
  /** Every checkout that the owner has been shown, oldest first. */
  readonly checkoutIds: string[] = [];
  readonly #faults: InjectedFault[] = [];

  constructor(check: Payer<App>['check'], world: Payer<App>['world'], account: Account, seats: number) {
    this.check = check;
    this.world = world;
    this.calendar = Calendar.of(world);
    this.account = account;
    this.seats = seats;
    world.recorder?.follow(() => this.checkoutIds);
  }

  /** The newest checkout. */
  get id(): string {
    const id = this.checkoutIds.at(-1);
    if (id === undefined) throw new Error('No checkout has been opened yet.');
    return id;
  }

  get subscriptions(): GatewaySubscription[] {
    return this.checkoutIds.flatMap((id) => this.world.gateway.subscription(id) ?? []);
  }

  /** The newest. */
  get subscription(): GatewaySubscription {
    const subscription = this.subscriptions.at(-1);
    if (subscription) return subscription;
    throw new CheckFailure({ expected: 'a subscription from the paid checkout', happened: 'there is none' });
  }

  get paidBills(): Bill[] {
    return this.subscriptions.flatMap(({ bills }) => bills).filter(({ keptMinor }) => keptMinor > 0);
  }

  get keptMinor(): number {
    return this.paidBills.reduce((sum, { keptMinor }) => sum + keptMinor, 0);
  }

  get events(): BillingEvent[] {
    return this.world.gateway.events(this.checkoutIds);
  }

  async ask(description: string, request: () => Promise<Reply>): Promise<Reply> {
    const reply = await request();
    this.check.step(`${description}. The app answered ${describeReply(reply)}.`);
    return reply;
  }

  askForCheckout(body?: unknown): Promise<Reply> {
    return this.ask('The owner asked to pay by card', () =>
      this.world.shop.startCheckout(this.account, 'owner', body),
    );
  }

  changeSeats(seats: number): Promise<Reply> {
    const change = () => this.world.shop.changeSeats(this.account, seats);
    return this.world.admit(() => this.ask(`The owner chose ${seats} seats`, change));
  }

  cancel(): Promise<Reply> {
    const cancel = () => this.world.shop.cancelPlan(this.account);
    return this.world.admit(() => this.ask('The owner cancelled the plan', cancel));
  }

  refresh(): Promise<Reply> {
    return this.ask('The owner refreshed', () => this.world.shop.refresh(this.account, 'owner'));
  }

  /** Follows the app's answer, if it leads anywhere. */
  follow(reply: Reply): CheckoutTerms | { refusal: string } {
    const url = isSuccess(reply) ? this.world.shop.urlIn(reply) : undefined;
    return url ? this.open(url) : { refusal: `the app answered ${describeReply(reply)}` };
  }

  open(url: string): CheckoutTerms | { refusal: string } {
    const visit = this.world.gateway.open(url);
    if ('id' in visit && !this.checkoutIds.includes(visit.id)) this.checkoutIds.push(visit.id);
    return visit;
  }

  async openCheckout(body?: unknown): Promise<CheckoutTerms> {
    const visit = this.follow(await this.world.admit(() => this.askForCheckout(body)));
    if ('id' in visit) return visit;
    throw new CheckFailure({ expected: 'a checkout for a subscription', happened: visit.refusal });
  }

  tryToPay(id: string): boolean {
    const isPaid = this.world.gateway.pay(id);
    this.check.step(isPaid ? `The owner paid ${id}.` : `${id} could not be paid.`);
    return isPaid;
  }

  pay(): void {
    if (this.tryToPay(this.id)) return;
    throw new CheckFailure({
      expected: 'the checkout to wait for its payment',
      happened: 'it could not be paid',
    });
  }

  setCard(card: 'works' | 'declines'): void {
    this.world.gateway.setCard(this.id, card);
    this.check.step(`From now on the card ${card}.`);
  }

  async deliver(notification: Notification): ReturnType<Notification['send']> {
    const result = await this.world.admit(() => notification.send());
    this.check.step(`Sent ${notification.description}. The app answered ${result.answer}.`);
    return result;
  }

  /** One after another. Default: all that the app has not acknowledged, as the provider keeps trying. */
  async deliverAll(events = this.events.filter(({ isAcknowledged }) => !isAcknowledged)): Promise<void> {
    if (events.length === 0) return;
    const refusals: string[] = [];
    await this.world.admit(async () => {
      for (const event of events) {
        const { acknowledged, answer } = await event.send();
        if (!acknowledged) refusals.push(`${event.type} with ${answer}`);
      }
    });
    const answers = refusals.length > 0 ? `answered ${refusals.join('; ')}` : 'acknowledged them';
    this.check.step(`Sent ${events.map(({ type }) => type).join(', ')}. The app ${answers}.`);
  }

  /** What happens in an ordinary while: the provider sends its news, and the jobs run. */
  readonly carryOn = async (): Promise<void> => {
    await this.deliverAll();
    await this.world.jobs.run();
  };

  readonly jobsAlone = (): Promise<void> => this.world.jobs.run();

  /** Enough runs for an app that does its work in its jobs. */
  async letJobsWork(): Promise<void> {
    await this.world.jobs.run();
    await delay(POLL_INTERVAL_MS);
    await this.world.jobs.run();
    this.check.step('Ran the scheduled jobs twice.');
  }

  async waitUntilDay(day: Day): Promise<void> {
    await this.calendar.until(day);
    this.check.step(`It became ${day} in Beijing.`);
  }

  waitDays(count: number): Promise<void> {
    return this.waitUntilDay(addDays(this.calendar.today, count));
  }

  /** Until the day after the paid months end, by when the provider has tried to collect the next. */
  waitForRenewal(): Promise<void> {
    const endsAt = Math.max(...this.paidBills.map((bill) => bill.endsAt), this.world.gateway.now());
    return this.waitUntilDay(addDays(dayAt(endsAt), 1));
  }

  inject(call: BillingCall, fault: BillingFault): BillingFaultHandle {
    const injected = this.world.gateway.inject(this.id, call, fault);
    this.#faults.push(injected);
    this.check.step(`Set a fault on ${call} calls: ${Object.values(fault).join(', ')}.`);
    return injected;
  }

  heal(): void {
    if (this.#faults.length > 0) this.check.step('Removed the faults.');
    for (const fault of this.#faults.splice(0)) fault.remove();
  }

  /** Others will move the clock further, and this account should not be billed each time. */
  async leave(): Promise<void> {
    this.heal();
    for (const id of this.checkoutIds) this.world.gateway.cancel(id);
    for (const event of this.events) {
      if (event.news === 'ended' && !event.isAcknowledged) await this.world.admit(() => event.send());
    }
  }
}
