// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// How a timeline words the requests that people make of an app, and its answers.
import { isSuccess, jsonIn, type Reply } from 'paygym';

/** One call of a shop driver's method. */
export interface Action {
  party: 'buyer' | 'staff';
  purpose?: string | undefined;
  /** It takes several requests, and only the last is worth showing. */
  isSetUp?: true;
  isJobRun?: true;
}

const buyer = (purpose: string): Action => ({ party: 'buyer', purpose });
const staff = (purpose: string): Action => ({ party: 'staff', purpose });

/** By the name of the driver's method. Any other shows as a bare request. */
const ACTIONS = new Map<string, Action>(
  Object.entries({
    placeOrder: { ...buyer('Places an order'), isSetUp: true },
    openAccount: { ...buyer('Opens an account'), isSetUp: true },
    publish: { ...staff('Puts something on sale'), isSetUp: true },
    runJobs: { party: 'staff', isJobRun: true },
    startPayment: buyer('Asks to pay'),
    startSigning: buyer('Asks to sign an agreement'),
    reportClientResult: buyer("Reports the wallet's result"),
    view: buyer('Looks at the order'),
    claims: buyer('Reads the status'),
    refresh: buyer('Asks to check the payment'),
    cancel: buyer('Asks to cancel'),
    stopWaiting: buyer('Gives up waiting for the payment'),
    changeQuantity: buyer('Changes the quantity'),
    refund: staff('Asks for a refund'),
    payAnotherWay: staff('Records a payment made another way'),
    dispatch: staff('Hands the goods over'),
    takeBack: staff('Takes the goods back'),
    deduct: staff('Asks for a deduction'),
    settle: staff('Asks to settle the deposit'),
    endAgreement: buyer('Asks to end the agreement'),
    changeSeats: buyer('Changes the number of seats'),
    edit: staff('Edits what is on sale'),
    reprice: staff('Changes the price'),
    rename: staff('Renames what is on sale'),
  }),
);

const CALLERS = new Map<unknown, Pick<Action, 'party'> & { who?: string }>([
  ['owner', { party: 'buyer' }],
  ['staff', { party: 'staff' }],
  ['stranger', { party: 'buyer', who: 'as another customer' }],
  ['colleague', { party: 'buyer', who: "as the owner's colleague" }],
  ['anonymous', { party: 'buyer', who: 'without logging in' }],
]);

const MAX_QUOTED_LENGTH = 100;
const MAX_READ_LENGTH = 4000;
const HTML_PAGE = /^\s*<(!doctype|html)/i;
const STATE_FIELDS = ['status', 'state'];

export function actionOf(method: string, args: readonly unknown[]): Action {
  const known = ACTIONS.get(method) ?? { party: 'buyer' };
  const caller = args.map((arg) => CALLERS.get(arg)).find(Boolean);
  const words = [known.purpose, ...args.map(detailIn), caller?.who].filter(Boolean).join(' ');
  const purpose = words.charAt(0).toUpperCase() + words.slice(1);
  return { ...known, party: caller?.party ?? known.party, purpose };
}

function detailIn(arg: unknown): string | undefined {
  const { amount, requestId, headers } = Object(arg) as Record<string, unknown>;
  if (typeof amount === 'string' && typeof requestId === 'string') {
    return `of "${quote(amount)}" (request ${requestId.slice(0, 8)})`;
  }
  return 'payment-proof' in Object(headers) ? 'with a payment proof' : undefined;
}

export function describeRequest({ purpose }: Action, method: string, path: string): string {
  // A query may carry a signature.
  const request = `${method} ${shorten(path.replace(/\?.*/s, '?…'))}`;
  return purpose ? `${purpose}: ${request}` : request;
}

/** A success may hold a signed request or a session, so only the state that it reports is shown. */
export function describeAnswer({ status, text }: Pick<Reply, 'status' | 'text'>): string {
  if (status === 0) return `nothing (${quote(text)})`;
  const reply = { status, text, cookies: '', headers: {} };
  if (!isSuccess(reply)) return `HTTP ${status} ${quote(text)}`.trim();
  const fields = Object(jsonIn(reply)) as Record<string, unknown>;
  const name = STATE_FIELDS.find((candidate) => typeof fields[candidate] === 'string');
  return name ? `HTTP ${status}, ${name} "${quote(String(fields[name]))}"` : `HTTP ${status}`;
}

/** Text that the app chose, on one short line, without anything that looks like a key or a signature. */
export function quote(text: string): string {
  if (HTML_PAGE.test(text)) return '[an HTML page]';
  const harmless = text
    .slice(0, MAX_READ_LENGTH)
    .replace(/-----BEGIN.*/s, '[key]')
    .replace(/[A-Za-z0-9+/%=]{40,}/g, (run) => (/[a-z]/.test(run) && /\d/.test(run) ? '[…]' : run));
  return shorten(harmless.replace(/\s+/g, ' ').trim());
}

function shorten(text: string): string {
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
}

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function describeDuration(ms: number): string {
  const [unit, size] = UNITS.find(([, length]) => ms >= length) ?? ['second', 1000];
  const count = Number((ms / size).toFixed(1));
  return `${count} ${unit}${count === 1 ? '' : 's'}`;
}
