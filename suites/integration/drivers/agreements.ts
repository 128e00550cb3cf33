// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What the agreement scenarios need of a provider, and of an app that sells paid periods.

import type { Reply } from 'paygym';
import type { BrowserContext, Locator, Page } from 'playwright-core';
import type { GatewayBase, ShopBase } from '../world/world.js';
import type { CallFault, InjectedFault, MadeUpNotification, Notification } from './gateway.js';

/** `yyyy-MM-dd` in Beijing time. */
export type Day = string;
export type SigningHandoff = { url: string } | { form: string };
export type AgreementCall = 'charge' | 'query' | 'unsign';

/** `pending` and `accepted` both leave the charge unpaid, but `accepted` answers with the code for success. */
export type ChargeOutcome = 'paid' | 'pending' | 'accepted' | 'declined';
export type AgreementForgery =
  'unsigned' | 'foreign-key' | 'foreign-app' | 'other-reference' | 'foreign-buyer';

export interface GatewayAgreement {
  /** The provider's number for it. Everything else goes by the merchant's. */
  reference: string;
  state: 'offered' | 'active' | 'ended';
  limitMinor: number;
  isMonthly: boolean;
  /** The number of the charge that is waiting for its result. */
  pendingCharge: string | undefined;
  /** Oldest first. A payment that came with the signing counts. */
  paidCharges: string[];
  failedCharges: number;
  /** Paid and not refunded, by the ledger. */
  keptMinor: number;
}

export interface ChargeCall {
  number: string;
  amountMinor: number | undefined;
  product: string;
  /** The app closed or cancelled it before going on to another number. */
  wasCalledOff: boolean;
  /** It has neither taken effect nor been answered yet. */
  isOnItsWay: boolean;
  /** How long the app waited before it hung up, if it did. */
  abandonedAfterMs: number | undefined;
}

/** Notifications wait until a scenario sends them. */
export interface AgreementGateway extends GatewayBase {
  readonly name: string;
  readonly currency: string;
  /** Matches the accessible name of the wallet's button that signs. */
  readonly signButton: RegExp;
  now(): number;
  format(amountMinor: number): string;

  /** Shows the terms to the buyer, whether signing comes alone or with a first payment. */
  open(handoff: SigningHandoff): { id: string } | { refusal: string };
  /** The agreement that a page of the wallet asks about. */
  shownOn(page: Page): Promise<string | undefined>;
  agreement(id: string): GatewayAgreement;
  /** False when it can no longer be signed. */
  sign(id: string): boolean;
  endInWallet(id: string): void;
  setChargeOutcome(id: string, outcome: ChargeOutcome): void;
  /** Does nothing unless a charge is pending. */
  settleCharge(id: string, result: 'paid' | 'failed'): void;

  /** The genuine notifications about the agreement and its paid charges that have never been sent. */
  unsent(id: string): Notification[];
  notification(id: string, topic: 'sign' | 'unsign'): Notification;
  paymentNotification(chargeNumber: string): Notification;
  forgeAboutAgreement(id: string, topic: 'sign' | 'unsign', forgery: AgreementForgery): Notification;
  forgeAboutCharge(chargeNumber: string, forgery: MadeUpNotification): Notification;

  inject(id: string, call: AgreementCall, fault: CallFault): InjectedFault;
  /** Every attempt, including those that were refused or met a fault. */
  chargeCalls(id: string): ChargeCall[];
}

export interface Account {
  id: string;
  /** What a period costs, before any credit. */
  priceMinor: number;
}

export interface AccountSpec {
  id: string;
  name: string;
  seats: number;
}

/** A `colleague` belongs to the account without owning it. */
export type Caller = 'owner' | 'colleague' | 'stranger' | 'anonymous';
export type AgreementStatus = 'none' | 'pending' | 'active' | 'ended';

/** What the app's database holds, oldest first. */
export interface AccountRecord {
  agreements: { id: string; reference: string | null; status: string }[];
  invoices: { number: string; dueMinor: number; state: string }[];
  periods: { invoice: string | null; firstDay: Day; lastDay: Day }[];
}

export interface AccountClaim {
  status: string | undefined;
  paidThrough: Day | undefined;
}

export interface SubscriptionApp extends ShopBase {
  /** A renewal's invoice is issued this many days before its period begins. */
  readonly noticeDays: number;
  /** The app's own rule for the length of a period. */
  lastDayOfPeriod(firstDay: Day): Day;
  /** A new account on a paid plan, whose first invoice is open. */
  openAccount(spec: AccountSpec): Promise<Account>;
  addColleague(account: Account): Promise<void>;
  /** From the next invoice on. */
  changeSeats(account: Account, seats: number): Promise<Reply>;

  startSigning(account: Account, caller: Caller, body?: unknown): Promise<Reply>;
  handoffIn(reply: Reply): SigningHandoff | undefined;
  endAgreement(account: Account, caller: Caller): Promise<Reply>;
  refresh(account: Account, caller: Caller): Promise<Reply>;

  record(account: Account): Promise<AccountRecord>;
  claims(account: Account): Promise<{ route: AccountClaim; page: AccountClaim }>;
  /** Makes storing the account's periods fail. Returns what mends it. */
  breakPeriods(account: Account): Promise<() => Promise<void>>;

  readonly pages: {
    logIn(profile: BrowserContext): Promise<void>;
    pricingUrl(account: Account): string;
    billingUrl(account: Account): string;
    signButton(page: Page): Locator;
    claimOn(page: Page): Promise<AccountClaim>;
  };
}
