export type HoldStatus = 'INIT' | 'AUTHORIZED' | 'FINISH' | 'CLOSED';

export const HOLD_TOPICS = ['freeze', 'unfreeze', 'hold-cancel'] as const;
export type HoldTopic = (typeof HOLD_TOPICS)[number];

export const HOLD_PRODUCT_CODES: readonly string[] = ['PREAUTH_PAY', 'PRE_AUTH_ONLINE', 'PRE_AUTH'];

export const HOLD_PATHS = {
  show: '/holds',
  image: '/holds/code.svg',
  authorise: '/holds/authorise',
} as const;

/** What the merchant asked to freeze. Times are gateway time in epoch milliseconds; amounts are fen. */
export interface HoldRequest {
  outOrderNo: string;
  outRequestNo: string;
  method: string;
  productCode: string;
  title: string;
  amountMinor: number;
  payerId: string;
  notifyUrl: string | undefined;
  /** When the request closes if the buyer has not agreed. */
  authoriseBefore: number;
}

export interface HoldOperation {
  type: 'FREEZE' | 'UNFREEZE' | 'PAY';
  operationId: string;
  /** For a capture, its out_trade_no. */
  outRequestNo: string;
  amountMinor: number;
  status: 'INIT' | 'SUCCESS' | 'CLOSED';
  createdAt: number;
  completedAt?: number;
}

export interface Hold extends HoldRequest {
  authNo: string;
  status: HoldStatus;
  /** 0 until the buyer agrees. Always capturedMinor + releasedMinor + restMinor. */
  frozenMinor: number;
  capturedMinor: number;
  releasedMinor: number;
  restMinor: number;
  /** Oldest first, so the freeze leads. */
  operations: [HoldOperation, ...HoldOperation[]];
  /** What the buyer scans, if it came from `voucher.create`. */
  codeValue?: string;
  /** What `operation.cancel` did to it, if anything. */
  cancelAction?: 'close' | 'unfreeze';
}

export interface HoldEvent {
  topic: HoldTopic;
  hold: Hold;
  operation: HoldOperation;
  /** Overrides the hold's own. */
  notifyUrl?: string | undefined;
}
