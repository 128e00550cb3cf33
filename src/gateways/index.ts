export type { AgentPayOptions, AgentPayResult, ChallengeResult, PayingAgent } from './alipay/a2m/agent.js';
export type { PaymentTerms } from './alipay/a2m/challenge.js';
export { type AgentPayment, DEFAULT_SERVICE_ID } from './alipay/a2m/payment-book.js';
export type { Agreement, AgreementCharge, ChargeOutcome, PeriodRule } from './alipay/agreements/agreement.js';
export type {
  AgreementControls,
  AgreementNotificationOptions,
  AgreementResult,
} from './alipay/agreements/controls.js';
export { BILL_DOWNLOAD } from './alipay/bills/download.js';
export type {
  Buyer,
  BuyerIdentity,
  CashierRequest,
  CashierResult,
  PaymentCodeOptions,
  PayOptions,
  PayResult,
} from './alipay/buyer.js';
export type { AlipayCertificates } from './alipay/certificates/issue.js';
export { type AlipayControlClient, createAlipayControlClient } from './alipay/control-client.js';
export {
  type AlipayControls,
  type AlipayEnv,
  type AlipayGateway,
  type AlipayGatewayOptions,
  startAlipayGateway,
} from './alipay/gateway.js';
export type { HoldControls, HoldNotificationOptions, HoldResult } from './alipay/holds/controls.js';
export type { Hold, HoldOperation } from './alipay/holds/hold.js';
export { type AlipayKeys, generateAlipayKeys, type KeyPair } from './alipay/keys.js';
export { formatYuan, parseYuan } from './alipay/money.js';
export type { NotificationOptions, NotificationTopic, OutboxMessage } from './alipay/notifier.js';
export { readPaymentForm } from './alipay/payment-form.js';
export { formatBeijingTime, parseBeijingTime } from './alipay/time.js';
export type { Refund, Trade, TradeStatus } from './alipay/trade.js';
export type { CodeBehaviour } from './alipay/wallet/codes.js';
export type {
  ClientResult,
  WalletAnswer,
  WalletOutcome,
  WalletRequest,
  WalletView,
} from './alipay/wallet/wallet.js';
export type { Refusal } from './core/answer.js';
export type { Clock } from './core/clock.js';
export { type ControlClient, ControlError } from './core/control-client.js';
export type {
  DeliveryFault,
  Fault,
  FaultHandle,
  FaultRule,
  FaultRuleStatus,
  RequestFault,
  SignatureMode,
} from './core/faults.js';
export type { GatewayControls, GatewayOptions } from './core/gateway-core.js';
export type { JournalEntry, JournalFilter } from './core/journal.js';
export type { LedgerEntry } from './core/ledger.js';
export type { Delivery, MessageState } from './core/outbox.js';
export type { GatewayEvent } from './core/watchers.js';
export type { CheckoutView } from './stripe/checkout/view.js';
export { createStripeControlClient, type StripeControlClient } from './stripe/control-client.js';
export {
  type ChallengeAnswer,
  type ComposedEvent,
  type StripeCallOptions,
  type StripeControls,
  type StripeEnv,
  type StripeGateway,
  type StripePayResult,
  startStripeGateway,
} from './stripe/gateway.js';
export { decimalsOf as stripeDecimalsOf, minimumOf as stripeMinimumOf } from './stripe/payments/money.js';
export { encodeForm as encodeStripeForm } from './stripe/wire/form.js';
