// The part of a check's config that says how to drive the app.
import type { HandoffKind, LoginConfig, Requests, ShopRequests } from '../contract/app-check.js';
import { variablesIn } from '../contract/variables.js';
import type { Value } from '../support/yaml/document.js';
import { isSameKey, readKeys } from '../support/yaml/keys.js';
import { assertKnown, readRequests, text, texts } from './requests.js';

const SHOP_KEYS = [
  'login',
  'order',
  'pay',
  'read',
  'refresh',
  'cancel',
  'refund',
  'jobs',
  'clock',
  'breakHandOver',
  'mendHandOver',
] as const;
export type ShopValues = { [Key in (typeof SHOP_KEYS)[number]]?: Value | undefined };

/** `form` is taken by the request's own body. */
const HANDOFF_KEYS = {
  url: 'url',
  html: 'form',
  orderString: 'orderString',
  qrCode: 'qrCode',
  tradeNo: 'tradeNo',
  clientSecret: 'clientSecret',
} as const satisfies Record<string, HandoffKind>;

export function firstShopValue(values: ShopValues): Value | undefined {
  return SHOP_KEYS.map((key) => values[key]).find(Boolean);
}

export function readShop(file: Value, values: ShopValues): ShopRequests {
  const required = (key: 'order' | 'pay' | 'read'): Value => {
    const value = values[key];
    if (value) return value;
    throw file.error(`"${key}" is missing. A check needs order, pay and read, or else a driver.`);
  };
  if (!values.breakHandOver !== !values.mendHandOver) {
    throw file.error('"break-hand-over" and "mend-hand-over" go together. Give both, or neither.');
  }
  const logins = values.login ? readLogins(values.login) : {};
  const order = readOrder(required('order'));
  const kept = order.requests.flatMap(({ keep }) => Object.keys(keep ?? {}));
  const ofOrder = (...more: string[]): Set<string> => new Set(['id', 'key', ...kept, ...more]);
  const plain = (value: Value | undefined, variables: Set<string>): Requests | undefined =>
    value && readRequests(value, variables, {});
  return {
    logins,
    order,
    pay: readPay(required('pay'), ofOrder('amount', 'cents')),
    read: readRead(required('read'), ofOrder()),
    refresh: plain(values.refresh, ofOrder()),
    cancel: plain(values.cancel, ofOrder()),
    refund: plain(values.refund, ofOrder('amount', 'cents', 'requestId')),
    jobs: plain(values.jobs, new Set()),
    clock: values.clock && readClock(values.clock),
    breakHandOver: plain(values.breakHandOver, ofOrder()),
    mendHandOver: plain(values.mendHandOver, ofOrder()),
  };
}

function readLogins(value: Value): ShopRequests['logins'] {
  const table = { customer: readLogin, otherCustomer: readLogin, staff: readLogin };
  const { customer, otherCustomer, staff } = readKeys(value.entries(), table);
  return { customer, 'other-customer': otherCustomer, staff };
}

function readLogin(value: Value): LoginConfig {
  const [first, ...others] = value.isMap ? value.entries() : [];
  if (first && others.length === 0 && isSameKey(first.name, 'headers')) {
    const headers = texts(first);
    assertKnown(value, variablesIn(headers), new Set());
    return { requests: [], uses: variablesIn(headers), headers };
  }
  const { own, ...requests } = readRequests(value, new Set(['key']), { token: text });
  return { ...requests, token: own.token };
}

function readOrder(value: Value): ShopRequests['order'] {
  const variables = new Set(['amount', 'cents', 'name', 'key']);
  const { own, ...requests } = readRequests(value, variables, { id: text, price: cents });
  const isChosen = requests.uses.some((name) => name === 'amount' || name === 'cents');
  if (isChosen === (own.price !== undefined)) {
    throw value.error(
      '"order" needs either $amount or $cents in its request, or the fixed total as in "price: 19.90", and not both.',
    );
  }
  return { ...requests, id: own.id ?? 'id', priceCents: own.price };
}

function cents(value: Value): number {
  const amount = /^\d{1,9}(\.\d{1,2})?$/.test(value.text()) ? Math.round(Number(value.text()) * 100) : 0;
  if (amount > 0) return amount;
  throw value.error(`"${value.name}" takes an amount above zero, such as 19.90, with no currency sign.`);
}

function readPay(value: Value, variables: Set<string>): ShopRequests['pay'] {
  const table = Object.fromEntries(Object.keys(HANDOFF_KEYS).map((key) => [key, text]));
  const { own, ...requests } = readRequests(value, variables, table);
  const named = Object.entries(HANDOFF_KEYS).flatMap(([key, kind]) => {
    const field = own[key];
    return field === undefined ? [] : [{ kind, field }];
  });
  if (named.length > 1)
    throw value.error('"pay" names several ways to pay. Keep the one that your page uses.');
  return { ...requests, handoff: named[0] };
}

function readRead(value: Value, variables: Set<string>): ShopRequests['read'] {
  const words = (list: Value): string[] => list.items().map(text);
  const { own, ...requests } = readRequests(value, variables, {
    state: text,
    unpaid: words,
    paid: words,
    cancelled: words,
    refunded: words,
    handedOver: text,
    refundedAmount: text,
    refundedCents: text,
  });
  const {
    state = 'status',
    unpaid,
    paid,
    cancelled,
    refunded,
    handedOver,
    refundedAmount,
    refundedCents,
  } = own;
  const listed = [unpaid, paid, cancelled, refunded].flatMap((list = []) =>
    list.map((word) => word.toLowerCase()),
  );
  const twice = listed.toSorted().find((word, index, sorted) => word === sorted[index + 1]);
  if (twice) throw value.error(`"read" lists the status "${twice}" twice. Keep it under one state.`);
  if (refundedAmount && refundedCents) throw value.error('Keep one of refunded-amount and refunded-cents.');
  const field = refundedAmount ?? refundedCents;
  return {
    ...requests,
    state,
    statuses: { unpaid, paid, cancelled, refunded },
    handedOver,
    refunded: field === undefined ? undefined : { field, unit: refundedAmount ? 'amount' : 'cents' },
  };
}

function readClock(value: Value): Requests {
  const requests = readRequests(value, new Set(['ms', 'seconds']), {});
  if (requests.uses.some((name) => name === 'ms' || name === 'seconds')) return requests;
  throw value.error('"clock" must send $ms or $seconds: how far to move the clock forward.');
}
