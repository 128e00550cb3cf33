// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import * as forgeries from '../../scenarios/forgeries.js';
import * as settling from '../../scenarios/settling.js';
import * as starting from '../../scenarios/starting.js';
import * as startingFaults from '../../scenarios/starting-faults.js';
import * as delayed from '../../scenarios/stripe/delayed.js';
import * as paying from '../scenarios/paying.js';
import { COSTS, type Entry, onAlipay, onStripe } from './entry.js';

const ONCE =
  'Mark the order paid with one conditional write (UPDATE … WHERE status is unpaid), and hand over only if it changed a row, in the same transaction.';
const VERIFY =
  "Verify every notification's signature with the SDK before reading it, and stop if it is missing or wrong.";
const FORWARD =
  'Let an order move only forward: news that a payment is waiting must never change a paid order.';
const ONE_TRADE =
  "Store the order's payment and hand out the same one again, or end it at the provider before making another.";

export const STARTING: readonly Entry[] = [
  {
    scenario: starting.startingIsNotPaying,
    cost: COSTS.freeGoods,
    fix: 'Hand over only when the provider says that the money has arrived.',
  },
  {
    scenario: paying.amountComesFromServer,
    cost: 'A customer chooses what to pay.',
    fix: 'Take the amount from the stored order, never from the request.',
  },
  {
    scenario: paying.pricesAreExact,
    needs: ['price'],
    cost: 'Orders are charged a cent off, or their payments are not recognised.',
    fix: 'Keep amounts as whole cents or decimals. Round, never truncate, and compare numbers rather than text.',
  },
  {
    scenario: starting.anyProductNameWorks,
    needs: ['name'],
    isAdvice: true,
    cost: COSTS.lostSale,
    fix: 'Let the SDK encode the name, as UTF-8, and decode notifications exactly once.',
  },
  {
    scenario: paying.paidOrderIsNotChargedAgain,
    cost: COSTS.doubleCharge,
    fix: 'Refuse to start a payment unless the order is unpaid.',
  },
  { scenario: paying.secondClickChargesOnce, cost: COSTS.doubleCharge, fix: ONE_TRADE },
  {
    scenario: paying.simultaneousClicksChargeOnce,
    cost: COSTS.doubleCharge,
    fix: 'Derive the idempotency key or out_trade_no from the order, or lock the order while a payment is made for it.',
  },
  {
    scenario: startingFaults.failedStartCanBeRetried(),
    appliesTo: ({ callsToStart }) => callsToStart,
    needs: ['price', 'refresh'],
    isAdvice: true,
    cost: COSTS.lostSale,
    fix: 'After a failed call, leave the order unpaid, and let the next request to pay make the call again.',
  },
  {
    scenario: paying.returnAddressProvesNothing,
    appliesTo: ({ hasReturnAddress }) => hasReturnAddress,
    needs: ['visit'],
    cost: COSTS.freeGoods,
    fix: 'On the return page, only show the order, or ask the provider whether it is paid.',
  },
];

export const FORGERIES: readonly Entry[] = [
  {
    scenario: forgeries.unsignedNotification,
    cost: COSTS.freeGoods,
    fix: VERIFY,
  },
  {
    scenario: forgeries.badlySignedNotification,
    cost: COSTS.freeGoods,
    fix: VERIFY,
  },
  {
    scenario: forgeries.wrongAmountNotification,
    // There only the app's own server can set an amount.
    isAdvice: onStripe,
    cost: 'An order is delivered for less than its price.',
    fix: "Compare the notification's amount with the order's total, exactly, before handing over.",
  },
  {
    scenario: forgeries.foreignAppNotification,
    appliesTo: onAlipay,
    cost: 'A payment to another merchant buys your goods.',
    fix: 'Compare app_id with your own.',
  },
  {
    scenario: forgeries.foreignSellerNotification,
    appliesTo: onAlipay,
    isAdvice: true,
    cost: 'A payment into another account buys your goods.',
    fix: 'Compare seller_id with your own.',
  },
  {
    scenario: forgeries.unknownOrderNotification,
    isAdvice: true,
    cost: 'A payment that the app did not start pays one of its orders.',
    fix: "Store the payment's id or out_trade_no, and find the order by exactly that.",
  },
  {
    scenario: forgeries.unpaidStatusNotification,
    cost: COSTS.freeGoods,
    fix: 'Count only TRADE_SUCCESS and TRADE_FINISHED as paid; on Stripe, payment_status "paid" or status "succeeded".',
  },
  {
    scenario: forgeries.successfulCallIsNotPayment,
    needs: ['refresh'],
    cost: COSTS.freeGoods,
    fix: 'A query that works says only that the payment exists. Read its status, and leave the order open while it waits.',
  },
  {
    scenario: forgeries.unverifiedReply,
    appliesTo: onAlipay,
    needs: ['refresh'],
    isAdvice: true,
    cost: 'Whoever can answer in place of Alipay can mark orders paid.',
    fix: "Have the SDK verify Alipay's answers (validateSign in Node), and treat one without a signature as an error.",
  },
  {
    scenario: forgeries.wrongAmountReply,
    appliesTo: onAlipay,
    needs: ['refresh'],
    isAdvice: true,
    cost: 'An order is delivered for less than its price.',
    fix: "Compare the amount in a query's answer with the order's total, as for a notification.",
  },
  {
    scenario: paying.failedDebitPaysNothing,
    appliesTo: ({ takesDelayedMethods }) => takesDelayedMethods,
    cost: 'Once a method such as a bank debit is switched on, goods go out for payments that later fail.',
    fix: 'Hand over only when payment_status is "paid", or on payment_intent.succeeded. Or allow only cards, with payment_method_types.',
  },
];

export const SETTLING: readonly Entry[] = [
  {
    scenario: settling.onlyThePaidOrderSettles,
    cost: COSTS.freeGoods,
    fix: "Find the order by the payment's own id, never by its customer or amount.",
  },
  {
    scenario: settling.awkwardNotificationIsAccepted,
    cost: COSTS.noGoods,
    fix: 'Verify the notification as it was sent: with every field, decoded exactly once; on Stripe, the raw body.',
  },
  {
    scenario: settling.voucherPaymentSettles,
    appliesTo: onAlipay,
    cost: COSTS.noGoods,
    fix: 'Compare total_amount with the order. receipt_amount and buyer_pay_amount are less when a voucher is used.',
  },
  { scenario: paying.replayFulfilsOnce, needs: ['handed-over'], cost: COSTS.doubleGoods, fix: ONCE },
  {
    scenario: paying.replayIsAcknowledged,
    isAdvice: true,
    cost: 'The provider keeps sending it, and may switch the endpoint off.',
    fix: 'Answer a notification that you have already handled as you answered the first.',
  },
  {
    scenario: paying.finishedTradeFulfilsOnce,
    appliesTo: onAlipay,
    needs: ['handed-over'],
    cost: COSTS.doubleGoods,
    fix: ONCE,
  },
  {
    scenario: paying.refreshFulfilsOnce,
    needs: ['refresh', 'handed-over'],
    cost: COSTS.doubleGoods,
    fix: ONCE,
  },
  {
    scenario: paying.simultaneousNotificationsFulfilOnce,
    needs: ['handed-over'],
    cost: COSTS.doubleGoods,
    fix: ONCE,
  },
  {
    scenario: settling.notificationRacingQueryFulfilsOnce,
    needs: ['refresh', 'handed-over'],
    cost: COSTS.doubleGoods,
    fix: ONCE,
  },
  { scenario: settling.staleNotificationChangesNothing, cost: COSTS.noGoods, fix: FORWARD },
  { scenario: settling.staleQueryChangesNothing, needs: ['refresh'], cost: COSTS.noGoods, fix: FORWARD },
  {
    scenario: delayed.completedIsNotPaid,
    appliesTo: ({ takesDelayedMethods }) => takesDelayedMethods,
    isAdvice: true,
    cost: 'Once a method such as a bank debit is switched on, goods go out before the money is in, or never.',
    fix: 'Wait while payment_status is "unpaid", and hand over on checkout.session.async_payment_succeeded.',
  },
  {
    scenario: delayed.eventsInReverseFulfilOnce,
    appliesTo: ({ takesDelayedMethods }) => takesDelayedMethods,
    isAdvice: true,
    cost: COSTS.noGoods,
    fix: `Stripe does not keep events in order. ${FORWARD}`,
  },
];
