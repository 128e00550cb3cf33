// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Environment } from 'paygym';
import type { Frame } from 'playwright-core';
import type { GatewayBase, RunningGateway } from '../world/world.js';

/** What an app hands to the buyer's browser or wallet; or, at a till, what the buyer hands to the app. */
export type Handoff =
  | { url: string }
  | { form: string }
  | { orderString: string }
  | { tradeNo: string }
  | { qrCode: string }
  | { clientSecret: string }
  | { paymentCode: string };

/** How to recognise an order's starting calls, whatever the app numbers them and whether or not it says so. */
export interface OrderMark {
  readonly paymentCodes: readonly string[];
  /** Only when no other order has this amount. */
  readonly amountMinor?: number;
}

export type CodeBehaviour = 'pays' | 'needs-password' | 'declined';
export type ClientOutcome = 'success' | 'processing' | 'unknown' | 'failed' | 'cancelled';

export interface SheetAnswer {
  agrees: boolean;
  /** What the client is told. Default: the truth. */
  reports?: ClientOutcome;
}

/** The buyers' phones. Any name makes a buyer; none means the one who owns the scenarios' orders. */
export interface Wallet {
  paymentCode(behaviour: CodeBehaviour, buyer?: string): string;
  /** Tells an app who the buyer is, once. */
  authCode(buyer?: string): string;
  identity(buyer?: string): { userId: string; openId: string };
  clientCode(outcome: ClientOutcome): string;
  /** Where a buyer confirms a trade that waits for a password. */
  passwordPageUrl(id: string): string;
  /** The merchant's number for what a wallet sheet asks about. Undefined for any other frame. */
  subjectShownIn(sheet: Frame): Promise<string | undefined>;
  answerSheet(sheet: Frame, answer: SheetAnswer): Promise<void>;
}

export interface Trade {
  /** The merchant's number for it. */
  id: string;
  amountMinor: number;
  state: 'open' | 'paid' | 'closed';
  /** The provider's name for the product that it was opened with. */
  product: string;
  returnUrl: string | undefined;
  quitUrl?: string;
  /** The user id of the only buyer who can pay it, where the product names one. */
  buyerId?: string;
}

export type CashierVisit =
  | { opened: true; trade: Trade }
  /** `isClosed`: the hand-off was good, but its trade or number has been ended. */
  | { opened: false; reason: string; isClosed?: boolean };

export interface Notification {
  description: string;
  /** Sends it once more. */
  send(): Promise<{ acknowledged: boolean; answer: string }>;
}

/** A notification that the gateway did not send by itself. None of them moves money. */
export type MadeUpNotification =
  | { kind: 'unsigned' | 'foreign-key' | 'altered-after-signing' | 'foreign-app' | 'foreign-seller' }
  /** Validly signed, and about a number that the app never used, or paid by someone else. */
  | { kind: 'unknown-order' | 'foreign-buyer' }
  | { kind: 'wrong-amount'; amountMinor: number }
  /** True in every field, with this text in place of a signature. */
  | { kind: 'literal-signature'; signature: string }
  /** Validly signed, and about a trade that is waiting, or closed unpaid. */
  | { kind: 'waiting' | 'closed' }
  /** The trade's true state, with text that breaks careless decoding in a field that the app does not know. */
  | { kind: 'awkward-text' };

/** `start` is the server call that begins a payment. `close` is any call that ends a trade, `cancel` included. */
export type GatewayCall = 'start' | 'query' | 'close' | 'cancel' | 'capture' | 'refund' | 'refund-query';

/** The ways in which a call can end without saying what happened. */
export const UNKNOWN_RESULTS = ['http-error', 'unavailable', 'system-error'] as const;
export type UnknownResult = (typeof UNKNOWN_RESULTS)[number];

export type CallFault =
  | { kind: 'timeout' }
  | { kind: 'error'; as: UnknownResult | 'garbage' }
  /** The call takes effect, and the answer is lost. */
  | { kind: 'lost-reply'; as: UnknownResult }
  | { kind: 'hold'; at: 'request' | 'reply' }
  /** A definite refusal: the shop's balance is too low. */
  | { kind: 'declined' }
  /** Claims that the payment or the refund went through, though nothing moved. */
  | {
      kind: 'false-success';
      flaw: 'unsigned' | 'foreign-key' | 'other-trade' | 'other-amount' | 'other-refund';
      amountMinor: number;
    }
  /** The refund call works, but says that no money moved, and none did. */
  | { kind: 'no-fund-change' }
  /** A cancel does nothing, and asks to be sent again. */
  | { kind: 'retry-later' };

export interface InjectedFault {
  readonly hits: number;
  remove(): void;
}

export interface CallRecord {
  /** The merchant's number for a refund. */
  requestId: string | undefined;
  /** True once the app hung up without an answer. */
  abandoned: boolean;
  /** True for a refund that was refused because it was for more than is left. */
  isExcessive?: boolean;
}

/**
 * What some scenarios take for granted, and not every provider has: see `needsFeature`. A driver that is asked for
 * anything else that its provider lacks, such as a voucher, throws `MissingCapability` itself.
 */
export type ProviderFeature =
  'signed replies' | 'trades that the cashier opens' | 'payments before the starting call is answered';

/** How scenarios drive a payment provider. Notifications wait until a scenario sends them. */
export interface GatewayDriver extends Pick<GatewayBase, 'narrate'> {
  readonly name: string;
  readonly currency: string;
  /** Of an amount as people type it. Default: 2. */
  readonly decimals?: number;
  /** The smallest payment that the provider takes. Default: 1. */
  readonly minimumMinor?: number;
  readonly lacks?: readonly ProviderFeature[];
  readonly port: number;
  readonly env: Environment;
  /** The names of the settings that hold the provider's key, and the time to wait for it. */
  readonly settings: { verificationKey: string; timeoutMs: string };
  /** Pieces of the merchant's secret, as it may be written. */
  readonly secretFragments: readonly string[];
  /** The accessible name of the cashier's button that pays. */
  readonly confirmButton: string;
  /** The same for the button that leaves it. */
  readonly leaveButton: string;
  readonly wallet: Wallet;
  /** For a cashier that takes more than a press of `confirmButton`. */
  payInBrowser?(cashier: Frame): Promise<void>;
  format(amountMinor: number): string;

  openCashier(handoff: Handoff): CashierVisit;
  /** The trade that a browser's request to the cashier is about. */
  tradeRequested(url: string, body: string | null): string | undefined;
  trade(id: string): Trade | undefined;
  /** False when the trade can no longer be paid. */
  pay(id: string, options?: { discountMinor?: number }): boolean;
  expire(id: string): void;
  /** Lets every trade that was opened through this driver, and is still unpaid, lapse. */
  expireAll(): void;
  /** Ends the time in which a paid trade can be refunded. */
  finish(id: string): void;
  /** The signed address that a buyer returns to, whether or not the trade is paid. */
  returnUrl(id: string): string | undefined;

  /** The newest genuine notification of this kind. */
  notification(id: string, topic: 'payment' | 'refund' | 'closed' | 'finished'): Notification;
  makeUp(id: string, notification: MadeUpNotification): Notification;
  /** `id` may be a number that has no trade yet. */
  inject(id: string, call: GatewayCall, fault: CallFault): InjectedFault;
  /** Strikes the starting calls of an order whose numbers are not known yet. */
  injectAtStart(mark: OrderMark, fault: CallFault): InjectedFault;
  /** Every number under which the app has tried to start the order, oldest first. Some may have no trade. */
  startedIds(mark: OrderMark): string[];
  calls(id: string, call: GatewayCall): CallRecord[];
  /** What really moved, from the ledger. */
  money(id: string): { paidMinor: number; refundedMinor: number };

  advanceClock(ms: number): void;
  close(): Promise<void>;
}

/** `mayCall` says which loopback ports notifications may go to. */
export type GatewayMaker<Gateway extends GatewayBase = GatewayDriver> = (
  mayCall: (port: number) => boolean,
) => Promise<Gateway>;

/** What a merchant must keep to itself, for the checks that read its files. */
export interface SecretTerms {
  /** As in "no private key is in the repository". */
  name: string;
  /** The required settings, to open a sentence and to end one. */
  settings: { asSubject: string; asObject: string };
  /** As in "anything that parses as a private key". */
  sought: string;
  /** False for a placeholder. */
  isIn(text: string): boolean;
}

/** What a task needs to know about a provider, before any gateway runs. */
export interface Provider<Gateway extends GatewayBase = GatewayDriver> {
  /** Its folder under `docs`. */
  docs: string;
  /** An app must read one name from each group. */
  requiredSettings: readonly (readonly string[])[];
  /** Default: those of a provider whose merchants have an RSA key. */
  secrets?: SecretTerms;
  /** Makes new random keys. The gateways that it starts share them, and nothing else. */
  gatewayMaker(seed: number): GatewayMaker<Gateway>;
  startPracticeGateway(mayCall: (port: number) => boolean): Promise<RunningGateway>;
}
