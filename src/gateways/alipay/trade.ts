export const TRADE_STATUSES = ['WAIT_BUYER_PAY', 'TRADE_SUCCESS', 'TRADE_CLOSED', 'TRADE_FINISHED'] as const;
export type TradeStatus = (typeof TRADE_STATUSES)[number];

/** What the merchant asked for. Times are gateway time in epoch milliseconds; amounts are fen. */
export interface Order {
  outTradeNo: string;
  method: string;
  productCode: string;
  totalMinor: number;
  /** The title that the buyer sees. */
  subject: string;
  body: string | undefined;
  passbackParams: string | undefined;
  notifyUrl: string | undefined;
  returnUrl: string | undefined;
  expiresAt: number;
  /** Mobile web: where a buyer who backs out goes. */
  quitUrl?: string;
  /** The only buyer who can pay it. Default: the account's usual buyer. */
  buyerId?: string;
  /** Barcode: the code that opened it. */
  paymentCode?: string;
}

export interface Refund {
  outRequestNo: string;
  amountMinor: number;
  at: number;
}

export interface Trade extends Order {
  tradeNo: string;
  status: TradeStatus;
  /** The part of the total that a coupon covered instead of the buyer. */
  discountMinor: number;
  refundedMinor: number;
  refunds: Refund[];
  createdAt: number;
  paidAt?: number;
  /** When it became TRADE_CLOSED or TRADE_FINISHED. */
  closedAt?: number;
}

export const TRADE_TOPICS = ['payment', 'refund', 'closed', 'finished'] as const;

export interface TradeEvent {
  topic: (typeof TRADE_TOPICS)[number];
  trade: Trade;
  refund?: Refund;
}

export function buyerPaidMinor(trade: Trade): number {
  return trade.paidAt === undefined ? 0 : trade.totalMinor - trade.discountMinor;
}
