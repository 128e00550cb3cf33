// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import {
  api,
  BOOK_NEWS,
  checkUseCase,
  notices,
  pay,
  SELLER_CHECK,
  SIGNATURE_CHECK,
  settle,
  tradeCalls,
} from './shared.js';

const procedures = inFile('src/procedures.ts');
const followUp = inFile('src/use-cases/follow-up-payments.ts');

const FIND_ENROLMENT = 'const { id } = enrolmentIn(call);';
const FOLLOW_UP_TRADES = `await forEach(select<Trade>("SELECT * FROM trades WHERE state = 'waiting'"), followUpTrade);`;

export const PAYMENT_MUTANTS: readonly Mutant[] = [
  {
    id: 'new-trade-each-tap',
    bug: 'Every request to pay makes a new trade, and the earlier ones are left open.',
    edits: [
      pay.replace('const waiting = waitingTrades(enrolmentId);', 'const waiting: Trade[] = [];'),
      followUp.remove('if (isWaiting && !shouldStayOpen(trade)) await closeTrade(trade);'),
    ],
    caughtBy: ['race-double-click', 'change-of-buyer', 'start-call-lost-reply', 'crash-during-start'],
  },
  {
    id: 'closed-trade-reused',
    bug: 'A trade that has closed at Alipay is offered for ever.',
    edits: [settle.remove("if (report.status === 'TRADE_CLOSED') markClosed(trade.out_trade_no);")],
    caughtBy: ['retry-after-closed'],
  },
  {
    id: 'signature-optional',
    bug: 'Only a notification that has a signature is verified.',
    edits: [notices.replace(SIGNATURE_CHECK, `sign && ${SIGNATURE_CHECK}`)],
    caughtBy: ['notify-unsigned'],
  },
  {
    id: 'any-app',
    bug: "A notification for another merchant's application is believed.",
    edits: [notices.remove('fields.app_id !== account.appId || ')],
    caughtBy: ['notify-wrong-app'],
  },
  {
    id: 'any-seller',
    bug: "A notification's seller_id is not checked.",
    edits: [notices.remove(SELLER_CHECK)],
    caughtBy: ['notify-wrong-app'],
  },
  {
    id: 'queried-amount-unchecked',
    bug: 'Only the amount in a notification is compared with the fee, and not that in the answer to a query.',
    edits: [tradeCalls.replace('amount: fields.total_amount', 'amount: writeAmount(trade.amount_fen)')],
    caughtBy: ['reply-bad-signature'],
  },
  {
    id: 'replies-unverified',
    bug: "The signature on Alipay's replies is not checked.",
    edits: [api.replace('!isSigned(account, response.headers, text)', 'false')],
    caughtBy: ['reply-bad-signature', 'start-call-forged', 'close-fails', 'result-all-fields-bound'],
  },
  {
    id: 'client-code-believed',
    bug: "The wallet's success code settles the trade without a query.",
    edits: [
      checkUseCase.addBefore('import { queryTrade }', "import { settle } from '../payments/settle.ts';"),
      checkUseCase.addAfter(
        FIND_ENROLMENT,
        `for (const trade of call.params.resultCode === '9000' ? waitingTrades(id) : []) {
          const amount = (trade.amount_fen / 100).toFixed(2);
          settle({ outTradeNo: trade.out_trade_no, tradeNo: trade.trade_no, status: 'TRADE_SUCCESS', amount, buyerId: trade.buyer_id });
        }`,
      ),
    ],
    caughtBy: ['client-result-not-proof', 'no-success-shortcut'],
  },
  {
    id: 'amending-keeps-trade',
    bug: 'A trade for the old fee stays open, and buys the amended enrolment.',
    edits: [
      procedures.replace('afterClosingTrades(amendEnrolment)', 'amendEnrolment'),
      followUp.remove(' && toFen(enrolment.fee_yuan) === trade.amount_fen'),
      settle.remove(' && toFen(enrolment.fee_yuan) === trade.amount_fen'),
    ],
    caughtBy: ['old-price-for-more'],
  },
  {
    id: 'every-report-grants',
    bug: 'Each report of a payment enrols the member again.',
    edits: [settle.addAfter(BOOK_NEWS, 'else enrol(getEnrolment(trade.enrolment_id), trade);')],
    caughtBy: ['notify-replay', 'race-notify-and-query', 'refunded-for-good', 'crash-forgets-nothing'],
  },
  {
    id: 'reply-resets-status',
    bug: 'The answer to the create call sets the enrolment to due, whatever happened meanwhile.',
    edits: [
      pay.addBefore(
        'return tradeNo;',
        `change("UPDATE enrolments SET status = 'due' WHERE id = ?", enrolmentId);`,
      ),
    ],
    caughtBy: ['notify-before-reply'],
  },
  {
    id: 'no-timeout',
    bug: 'Calls to Alipay wait for ever.',
    edits: [api.remove('signal: AbortSignal.timeout(account.timeoutMs),')],
    caughtBy: ['start-call-timeout'],
  },
  {
    id: 'settling-not-atomic',
    bug: 'The payment is booked and the days are granted in separate transactions.',
    edits: [settle.replace('return atomically(() => {', 'return ((work) => work())(() => {')],
    caughtBy: ['write-fails-midway', 'once-only-is-durable'],
  },
  {
    id: 'any-answer-closes',
    bug: 'A trade counts as closed whatever Alipay answers to the close.',
    edits: [
      tradeCalls.replace(
        "if (answer.kind === 'ok') markClosed(trade.out_trade_no);",
        'markClosed(trade.out_trade_no);',
      ),
      tradeCalls.remove("if (answer.kind === 'refused') await queryTrade(trade);"),
    ],
    caughtBy: ['race-close-and-pay', 'unknown-is-not-a-verdict'],
  },
  {
    id: 'second-payment-kept',
    bug: 'Taking cash leaves the trade open, and a payment on it is kept.',
    edits: [
      procedures.replace('afterClosingTrades(takeCash)', 'takeCash'),
      settle.remove('else addRefund(trade, trade.amount_fen, null);'),
    ],
    caughtBy: ['second-payment-returned'],
  },
  {
    id: 'lapses-without-looking',
    bug: 'The chores never ask about trades, so a paid enrolment lapses.',
    edits: [followUp.remove(FOLLOW_UP_TRADES)],
    caughtBy: ['expiry'],
  },
  {
    id: 'anyone-checks',
    bug: 'Every member who checks an enrolment is treated as the desk.',
    edits: [
      checkUseCase.replace(
        FIND_ENROLMENT,
        "const { id } = enrolmentIn({ ...call, caller: { ...call.caller, role: 'desk' } });",
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
  {
    id: 'expiry-not-moved',
    bug: 'The grant is recorded, but the membership gets no longer.',
    edits: [inFile('src/club/membership.ts').replace('start + days * DAY', 'start')],
    caughtBy: ['happy-path'],
  },
];
