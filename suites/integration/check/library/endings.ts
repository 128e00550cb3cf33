// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import * as closing from '../../scenarios/closing.js';
import * as recovery from '../../scenarios/recovery.js';
import * as ownClosing from '../scenarios/closing.js';
import { restartForgetsNothing } from '../scenarios/paying.js';
import * as refunds from '../scenarios/refunds.js';
import { failedWriteLosesNothing } from '../scenarios/storage.js';
import { COSTS, type Entry, onAlipay, withJobs } from './entry.js';

const LATE_MONEY =
  'Cancel an order only once the provider has ended its payment. If money still arrives for a cancelled order, deliver or refund it.';
const SWEEP =
  'Have a scheduled job ask the provider about every order that is still waiting for its payment.';
const SAME_KEY =
  'Save the refund before calling the provider, and send every try with the same idempotency key or out_request_no.';
const BOOK_WHAT_MOVED =
  "Book a refund only once the provider's answer or notification says that the money moved.";
const IN_PARTS = ['refund', 'partial-refund', 'refunded-amount'] as const;

export const CLOSING: readonly Entry[] = [
  {
    scenario: closing.latePaymentKeepsNoMoney,
    needs: ['cancel', 'jobs'],
    cost: COSTS.noGoods,
    fix: LATE_MONEY,
  },
  {
    scenario: ownClosing.cancellingPaidOrderKeepsNoMoney,
    needs: ['cancel', 'jobs'],
    cost: COSTS.noGoods,
    fix: LATE_MONEY,
  },
  {
    scenario: ownClosing.paymentRacingCloseKeepsNoMoney,
    needs: ['cancel', 'jobs'],
    cost: COSTS.noGoods,
    fix: LATE_MONEY,
  },
  {
    scenario: ownClosing.onlyOwnerCancels,
    needs: ['cancel', 'other-customer'],
    cost: "Anyone can end other people's orders.",
    fix: 'Check that the order belongs to the logged-in customer, on every route that takes its id.',
  },
];

export const REFUNDS: readonly Entry[] = [
  { scenario: refunds.fullRefund, needs: ['refund'], cost: COSTS.wrongBooks, fix: BOOK_WHAT_MOVED },
  {
    scenario: refunds.partialRefund,
    needs: [...IN_PARTS, 'handed-over'],
    cost: COSTS.wrongBooks,
    fix: 'Send the amount that staff asked for, and book it once: the notification of a refund is neither a second refund nor a payment.',
  },
  {
    scenario: refunds.equalRefundsAddUp,
    needs: IN_PARTS,
    cost: COSTS.wrongBooks,
    fix: 'Give each refund an idempotency key or out_request_no of its own. The provider takes a repeated one for the same refund.',
  },
  { scenario: refunds.overRefundIsNotBooked, needs: IN_PARTS, cost: COSTS.wrongBooks, fix: BOOK_WHAT_MOVED },
  {
    scenario: refunds.simultaneousRefundsAreBookedOnce,
    needs: ['refund', 'refunded-amount'],
    cost: COSTS.wrongBooks,
    fix: "Reserve a refund's amount in a transaction before calling the provider, and book each refund once, by its id.",
  },
  {
    scenario: refunds.repeatedRequestRefundsOnce,
    needs: [...IN_PARTS, 'request-id'],
    cost: COSTS.overRefund,
    fix: SAME_KEY,
  },
  {
    scenario: refunds.retryAfterLostReplyRefundsOnce,
    needs: [...IN_PARTS, 'request-id', 'jobs'],
    cost: COSTS.overRefund,
    fix: SAME_KEY,
  },
  {
    scenario: refunds.lostReplyIsRecovered,
    needs: ['refund', 'jobs'],
    // Staff saw the error, and can look the refund up. They cannot take back a second one.
    isAdvice: (_situation, loss) => loss?.label !== 'money refunded in error',
    cost: COSTS.wrongBooks,
    fix: `${SAME_KEY} After an error keep it pending, until a job or a notification says what became of it.`,
  },
  {
    scenario: refunds.failedRefundIsNotBooked,
    needs: ['refund', 'jobs'],
    cost: COSTS.wrongBooks,
    fix: BOOK_WHAT_MOVED,
  },
  {
    scenario: refunds.declinedRefundIsNotBooked,
    needs: ['refund', 'jobs'],
    cost: COSTS.wrongBooks,
    fix: BOOK_WHAT_MOVED,
  },
  {
    scenario: refunds.noFundChangeIsNotBooked,
    appliesTo: onAlipay,
    needs: ['refund', 'jobs'],
    isAdvice: true,
    cost: COSTS.wrongBooks,
    fix: 'When fund_change is not Y, ask alipay.trade.fastpay.refund.query before booking.',
  },
  {
    scenario: refunds.refundedOrderStaysRefunded,
    needs: ['refund'],
    cost: COSTS.freeGoods,
    fix: 'Accept a payment only for an order that is unpaid, not for any that is not "paid".',
  },
  {
    scenario: refunds.onlyStaffRefund,
    needs: ['refund', 'staff'],
    cost: 'Customers take their money back and keep the goods.',
    fix: 'Require a staff login on the refund route itself.',
  },
];

export const RECOVERY: readonly Entry[] = [
  // Providers repeat a notification for a day or more, so an app that relies on that is not unsafe.
  {
    scenario: recovery.jobsFindLostPayment,
    appliesTo: withJobs,
    needs: ['jobs'],
    isAdvice: true,
    cost: COSTS.noGoods,
    fix: SWEEP,
  },
  {
    scenario: recovery.unseenTradeStaysPayable,
    appliesTo: (situation) => onAlipay(situation) && withJobs(situation),
    needs: ['jobs', 'refresh'],
    isAdvice: true,
    cost: COSTS.noGoods,
    fix: `${SWEEP} One that it does not know yet may still be paid.`,
  },
  {
    scenario: recovery.gatewayErrorsDecideNothing,
    appliesTo: withJobs,
    needs: ['jobs', 'refresh'],
    isAdvice: true,
    cost: COSTS.noGoods,
    fix: `After a failed query, leave the order as it is. ${SWEEP}`,
  },
  {
    scenario: recovery.hungGatewayIsGivenUp,
    needs: ['refresh', 'timeout'],
    isAdvice: true,
    cost: 'A slow provider ties up the whole app.',
    fix: "Set the SDK's timeout from your setting.",
  },
  {
    scenario: failedWriteLosesNothing,
    needs: ['break-hand-over', 'handed-over', 'jobs', 'restart'],
    cost: COSTS.noGoods,
    fix: 'Record the payment and hand over in one transaction, and acknowledge the notification only after it commits.',
  },
  {
    scenario: restartForgetsNothing,
    needs: ['restart', 'handed-over'],
    cost: 'After a restart, payments are lost or delivered again.',
    fix: 'Keep payments, and which of them are handled, in the database and not in memory.',
  },
  {
    scenario: refunds.refundSurvivesCrash,
    needs: [...IN_PARTS, 'request-id', 'restart'],
    cost: COSTS.overRefund,
    fix: SAME_KEY,
  },
  // Last, as time cannot be moved back.
  { scenario: ownClosing.expiryKeepsNoMoney, needs: ['clock', 'jobs'], cost: COSTS.noGoods, fix: LATE_MONEY },
];
