// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// How a timeline words Alipay's traffic. Only named fields are shown, so no key, signature or payment code is.
import type { Delivery, GatewayEvent, JournalEntry } from 'paygym/gateways';
import { quote } from '../world/app-wording.js';

type CallReply = Extract<GatewayEvent, { kind: 'ended' }>['reply'];

const AMOUNTS = ['refund_amount', 'total_amount', 'amount'];
const RESULTS = ['trade_status', 'refund_status', 'order_status', 'status', 'action'];
const FLAGS = ['fund_change', 'retry_flag', 'active'];
/** The end of a number is enough to tell it from the order's others. */
const NUMBER_END_LENGTH = 8;

const SIGNATURES = {
  valid: '',
  corrupt: ', with a broken signature',
  'wrong-key': ", signed with a key that is not Alipay's",
  missing: ', unsigned',
} as const;

export const BROKEN_ENDINGS = new Map([
  ['pending', 'nothing, and the app hangs up'],
  ['dropped', 'nothing: the connection is dropped'],
  ['http-502', 'HTTP 502'],
  ['garbage', 'with a page of HTML'],
]);

export const FAULTS = new Map([
  ['timeout', 'it has no effect, and hangs'],
  ['gateway-error', 'it fails, with no effect'],
  ['lost-reply', 'it is carried out, but the answer is lost'],
  ['hold', 'it is held up'],
  ['business-error', 'it is refused'],
  ['forged-reply', 'it has no effect, and the answer is made up'],
  ['mismatched-reply', 'the answer is altered'],
]);

/** The ledger and the outbox tell what came of these. */
const CONFIRMATIONS = /^(cashier\.pay|agent\.pay|wallet\.(answer|sign|unsign|authorise|settle))$/;

export function describeCall({ operation, params, fault, applied }: JournalEntry): string {
  const trade = textOf(params.out_trade_no ?? params.out_order_no);
  const request = textOf(params.out_request_no);
  const details = [trade && endOf(trade), amountIn(params), request && `request ${endOf(request)}`];
  const about = details.filter(Boolean).join(', ');
  const isRefusalLost = fault === 'lost-reply' && applied !== 'ok';
  const effect = isRefusalLost ? `its answer, ${applied}, is lost` : fault && (FAULTS.get(fault) ?? fault);
  const struck = effect ? `. Fault: ${effect}` : '';
  return `Calls ${quote(operation)}${about && ` (${about})`}${struck}`;
}

export function describeEnding({ outcome, fault, abandonedAt }: JournalEntry, reply: CallReply): string {
  if (!reply) return BROKEN_ENDINGS.get(outcome) ?? outcome;
  const { answer, signature } = reply;
  const late = abandonedAt === undefined ? '' : ', after the app has hung up';
  if (!answer.ok) return `${answer.code}${late}`;
  const { fields } = answer;
  const result = RESULTS.map((name) => textOf(fields[name])).find(Boolean) ?? codeIn(fields);
  const flags = FLAGS.filter((name) => name in fields).map((name) => `${name}=${textOf(fields[name])}`);
  const isFalse = fault === 'forged-reply' || fault === 'mismatched-reply';
  const claims = isFalse ? [endOf(textOf(fields.out_trade_no) ?? ''), amountIn(fields)] : [];
  return `${[result, ...flags, ...claims].filter(Boolean).join(', ')}${SIGNATURES[signature]}${late}`;
}

/** What the buyer's browser or wallet asked of the gateway. */
export function describeVisit({ operation, params, subject, outcome }: JournalEntry): string | undefined {
  if (outcome === 'ok' && CONFIRMATIONS.test(operation)) {
    return params.choice === 'cancel' ? 'Cancels in the wallet' : undefined;
  }
  const details = [quote(operation), subject && endOf(quote(subject)), amountIn(params)].filter(Boolean);
  const refusal = outcome === 'ok' ? '' : ` → refused with ${outcome}`;
  return `${verbFor(operation)} (${details.join(', ')})${refusal}`;
}

export function describeDelivery({ acknowledged, status, body = '', error = '' }: Delivery): string {
  if (status === undefined) return `nothing (${quote(error)})`;
  return `HTTP ${status} "${quote(body)}"${acknowledged ? '' : ', which is no acknowledgement'}`;
}

function verbFor(operation: string): string {
  if (operation === 'wallet.scan') return 'Scans the QR code';
  if (operation.endsWith('.page.sign')) return 'Opens the agreement';
  if (operation === 'cashier.leave') return 'Leaves the cashier without paying';
  return 'Opens the cashier';
}

function codeIn({ code }: Record<string, unknown>): string {
  return code === '10003' ? '10003 (waiting for the buyer)' : 'success';
}

function amountIn(fields: Record<string, unknown>): string | undefined {
  const amount = AMOUNTS.map((name) => textOf(fields[name])).find(Boolean);
  return amount && `¥${amount}`;
}

function textOf(value: unknown): string | undefined {
  return ['string', 'number', 'boolean'].includes(typeof value) ? quote(String(value)) : undefined;
}

export function endOf(number: string): string {
  return number.length > NUMBER_END_LENGTH ? `…${number.slice(-NUMBER_END_LENGTH)}` : number;
}
