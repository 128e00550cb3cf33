// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What the subscription scenarios need of a provider that bills by itself, and of an app that sells paid months.

import type { Reply } from 'paygym';
import type { BrowserContext, Locator, Page } from 'playwright-core';
import type { GatewayBase, ShopBase } from '../world/world.js';
import type { Account, AccountSpec, Caller, Day } from './agreements.js';
import type { CallFault, InjectedFault, Notification } from './gateway.js';

export interface CheckoutTerms {
  /** Everything that comes of this checkout goes by this id. */
  id: string;
  isMonthly: boolean;
  amountMinor: number;
  currency: string;
  /** Where the browser goes after paying. */
  returnUrl: string;
}

export interface Bill {
  id: string;
  /** A `change` is the difference for the rest of a month. */
  kind: 'month' | 'change';
  isOpen: boolean;
  /** Paid and not refunded, by the ledger. */
  keptMinor: number;
  /** What it buys, in epoch milliseconds. */
  startsAt: number;
  endsAt: number;
}

export interface GatewaySubscription {
  id: string;
  /** In the provider's own words. */
  status: string;
  /** Undefined once it has ended, or is set to. */
  renewsAt: number | undefined;
  /** Oldest first. */
  bills: Bill[];
}

export interface BillingEvent extends Notification {
  type: string;
  /** `begun-unpaid` shows the subscription as it was the moment before its first payment. */
  news: 'begun-unpaid' | 'bill-paid' | 'ended' | undefined;
  isAcknowledged: boolean;
}

export type BillingCall = 'read' | 'change' | 'cancel';
export type BillingFault = Extract<CallFault, { kind: 'timeout' | 'error' | 'lost-reply' | 'hold' }>;
export type EventFlaw = 'unsigned' | 'foreign-key' | 'altered-after-signing';

export interface BillingFaultHandle extends InjectedFault {
  /** How long the app waited for the first call that it struck, if the app has hung up. */
  abandonedAfterMs(): number | undefined;
  /** Later calls pass. What is held stays held until the fault is removed. */
  strikeNoMore(): void;
}

/** Events wait until a scenario sends them. */
export interface SubscriptionGateway extends GatewayBase {
  readonly name: string;
  readonly currency: string;
  /** By then it has given up on a renewal that keeps failing. */
  readonly daysOfRetries: number;
  now(): number;
  format(amountMinor: number): string;

  open(url: string): CheckoutTerms | { refusal: string };
  /** False when it can no longer be paid. */
  pay(id: string): boolean;
  payOnPage(page: Page): Promise<void>;
  /** Undefined until the checkout is paid. */
  subscription(id: string): GatewaySubscription | undefined;
  setCard(id: string, card: 'works' | 'declines'): void;
  payOpenBills(id: string): void;
  /** As the merchant's staff can at the provider. It also ends a checkout that is unpaid. */
  cancel(id: string): void;
  /**
   * Another installation of the app, on the same account, opens a checkout of its own. Of this one's labels it
   * has only those in `sharedValues`. Returns the new id.
   */
  imitate(id: string, sharedValues: readonly string[]): string;

  /** Oldest first. */
  events(ids: readonly string[]): BillingEvent[];
  /** Claims that the open bill was paid, or that the subscription has ended. */
  forge(id: string, claim: 'paid' | 'ended', flaw: EventFlaw): Notification;

  inject(id: string, call: BillingCall, fault: BillingFault): BillingFaultHandle;
  /** Strikes everybody's calls that open a checkout, or those that have `mark` in a field, such as a return address. */
  injectAtCheckout(fault: BillingFault, mark?: string): InjectedFault;
}

/** What the app's database holds, oldest first. A `reference` is the provider's id for a bill. */
export interface BillingRecord {
  subscriptions: { id: string; status: string }[];
  invoices: { reference: string | null; dueMinor: number; state: string }[];
  periods: { reference: string | null; seats: number; firstDay: Day; lastDay: Day }[];
}

export interface Standing {
  status: string | undefined;
  paidThrough: Day | undefined;
}

export interface BillingClaim extends Standing {
  renewsOn: Day | undefined;
  /** How many it may use today. */
  seats: number;
}

export interface BilledApp extends ShopBase {
  /** What a month costs. */
  priceOf(seats: number): number;
  /** A new account that has chosen a paid plan. */
  openAccount(spec: AccountSpec): Promise<Account>;
  addColleague(account: Account): Promise<void>;
  /** What another installation's account could just as well be called, or have chosen. */
  commonValues(account: Account, seats: number): Promise<string[]>;

  startCheckout(account: Account, caller: Caller, body?: unknown): Promise<Reply>;
  urlIn(reply: Reply): string | undefined;
  /** As the owner. */
  visit(url: string): Promise<Reply>;
  changeSeats(account: Account, seats: number, caller?: Caller): Promise<Reply>;
  cancelPlan(account: Account, caller?: Caller): Promise<Reply>;
  refresh(account: Account, caller: Caller): Promise<Reply>;

  record(account: Account): Promise<BillingRecord>;
  claim(account: Account): Promise<BillingClaim>;
  standingOnPage(account: Account): Promise<Standing>;
  /** Makes storing the account's periods fail. Returns what mends it. */
  breakPeriods(account: Account): Promise<() => Promise<void>>;

  readonly pages: {
    logIn(profile: BrowserContext): Promise<void>;
    pricingUrl(account: Account): string;
    billingUrl(account: Account): string;
    payButton(page: Page): Locator;
    claimOn(page: Page): Promise<Standing>;
  };
}
