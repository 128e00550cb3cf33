// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { Reply } from 'paygym';
import type { BrowserContext, Locator, Page } from 'playwright-core';
import type { Handoff } from './gateway.js';

/** Who asks. The stranger is another customer. */
export type Role = 'owner' | 'stranger' | 'staff' | 'anonymous';

export interface OrderSpec {
  /** Unique in a grading. The order's goods are its own, so that no other scenario touches their stock. */
  key: string;
  name: string;
  lines: readonly { unitMinor: number; quantity: number }[];
  percentOff?: number;
}

export interface Order {
  id: string;
  /** As it was really placed. An app with no discounts, or one line to an order, simplifies what it was given. */
  spec: OrderSpec;
  /** Worked out from the spec, not taken from the app. */
  dueMinor: number;
}

/** `paid` covers every later step of delivery. */
export type OrderState = 'unpaid' | 'paid' | 'cancelled' | 'refunded' | 'unknown';

/** What an app's routes say about an order. */
export interface OrderClaim {
  state: OrderState;
  paidMinor: number;
  refundedMinor: number;
  /** How many times the goods are, or will be, handed over. */
  handedOver: number;
}

/** What its database says. */
export interface OrderRecord extends OrderClaim {
  totalMinor: number;
  /** True when its status says that the goods have left. */
  isDispatched: boolean;
  /** How many units of the order's goods are out of stock. Absent where there is no stock. */
  stockTaken?: number;
}

/** What a client says about the latest try at paying. */
export type ResultShown = 'paid' | 'failed' | 'cancelled' | 'processing';

/** What a client tells its server after the wallet has closed. */
export interface ClientReport {
  code: string;
  isSuccess: boolean;
  tradeId: string;
}

export interface ShopPages {
  /** Default: a desktop. */
  readonly device?: 'phone';
  /** True when the customer pays by scanning the page. */
  readonly showsQrCode?: boolean;
  /** At a till: types the customer's code into the order's page, and submits it. */
  enterPaymentCode?(page: Page, code: string): Promise<void>;
  resultShown?(page: Page): Promise<ResultShown | undefined>;
  /** As the order's owner. */
  logIn(profile: BrowserContext, order: Order): Promise<void>;
  orderUrl(order: Order): string;
  payButton(page: Page): Locator;
  /** The buttons on the order's page that should neither pay nor end the order. */
  otherButtons(page: Page): Locator;
  stateShown(page: Page): Promise<OrderState | undefined>;
}

/**
 * How scenarios drive an app. Methods that return a `Reply` never throw, because the scenario judges the answer.
 * The others throw a `CheckFailure` when the app does not do what it already did in the starter.
 */
export interface ShopDriver {
  /** True for a till: `startPayment` is given the customer's code, and there is no `handoffIn`. */
  readonly takesPaymentCode?: boolean;
  /** True when the app learns results only from replies and queries. A refresh then stands in for a notification. */
  readonly hasNoNotifications?: boolean;
  placeOrder(spec: OrderSpec): Promise<Order>;
  /** `claimedMinor` is an amount that a dishonest client sends along. */
  startPayment(order: Order, role: Role, claimedMinor?: number, paymentCode?: string): Promise<Reply>;
  handoffIn?(reply: Reply): Handoff | undefined;
  /** Sends the wallet's result to the server, as the client would, and with every flag that a careless one might trust. */
  reportClientResult?(order: Order, report: ClientReport): Promise<Reply>;
  view(order: Order, role: Role): Promise<Reply>;
  refresh(order: Order, role: Role): Promise<Reply>;
  cancel(order: Order, role: Role): Promise<Reply>;
  refund(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply>;
  /** At a till: gives up the payment that the order is waiting for, and leaves the order open. */
  stopWaiting?(order: Order): Promise<Reply>;
  /** Sets the quantity of the order's first line. */
  changeQuantity?(order: Order, quantity: number): Promise<Reply>;
  /** Settles the order without the provider. */
  payAnotherWay?(order: Order): Promise<Reply>;
  /** The last step of delivery, which staff take. */
  dispatch?(order: Order): Promise<Reply>;
  /** Any other request to the app. */
  request(method: 'GET' | 'POST', path: string, role: Role): Promise<Reply>;
  runJobs(): Promise<Reply>;

  record(order: Order): Promise<OrderRecord>;
  /** What the order's route says, and the state that its page shows, unless only a browser can render it. */
  claims(order: Order): Promise<{ route: OrderClaim; page?: OrderState }>;
  /** Makes the database refuse to hand this order over. Returns the function that mends it. */
  breakHandOver(order: Order): Promise<() => Promise<void>>;
  readonly pages: ShopPages;
}
