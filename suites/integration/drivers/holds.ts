// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What a deposit adds to the drivers. To the shared scenarios, a hold is a trade and its freeze is the payment.
import type { Reply } from 'paygym';
import { alipay, alipayMaker } from './alipay.js';
import type { GatewayDriver, Notification, Provider } from './gateway.js';
import type { Order, Role, ShopDriver } from './shop.js';

/** In `money` and in calls, a release counts as a refund. */
export interface HoldGateway extends GatewayDriver {
  now(): number;
  capturedMinor(id: string): number;
  /** The amount of each capture that the app has asked for, by its number, whatever the answer. */
  capturesAsked(id: string): Map<string, number>;
  /** The hold runs out, and the gateway releases what is left. */
  endHold(id: string): void;
  /** A validly signed freeze that has the hold's order number, but not all of its other numbers. */
  makeUpOtherFreeze(id: string, differs: 'authorization' | 'every-number'): Notification;
}

/** What the app's database says has become of a deposit. */
export interface DepositRecord {
  isSettled: boolean;
  keptMinor: number;
  returnedMinor: number;
  invoicedMinor: number;
}

export interface HoldShop extends ShopDriver {
  dispatch(order: Order): Promise<Reply>;
  /** Takes the goods back with a bill of this much, which may be nothing. */
  takeBack(order: Order, billMinor: number): Promise<void>;
  /** Captures a part of the deposit while the goods are out. */
  deduct(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply>;
  settle(order: Order, role: Role): Promise<Reply>;
  deposit(order: Order): Promise<DepositRecord>;
}

export const alipayHolds: Provider<HoldGateway> = {
  ...alipay,
  gatewayMaker: alipayMaker(async (gateway) => {
    const { AlipayHoldDriver } = await import('./alipay-hold-driver.js');
    return new AlipayHoldDriver(gateway);
  }),
};
