// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The driver that a config's requests describe.
import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type {
  AppClient,
  CheckAnswer,
  CheckCaller,
  CheckDriver,
  CheckFeature,
  CheckOrder,
  Environment,
  Reply,
} from 'paygym';
import type { Requests, ShopRequests } from '#internal';
import { expectAccepted, fieldIn, Mismatch, Sender, type Variables } from './requests.js';
import { stateOf } from './statuses.js';

export async function connectByConfig(
  shop: ShopRequests,
  client: AppClient,
  env: Environment,
): Promise<CheckDriver> {
  const sender = new Sender(client, env);
  await logIn(shop, sender);
  const variablesOf = new Map<string, Variables>();
  const send = (
    key: string,
    { requests }: Requests,
    id: string,
    caller: CheckCaller,
    more = {},
    extra?: object,
  ) => sender.sendAll(key, requests, { caller, variables: { ...variablesOf.get(id), ...more }, extra });
  const asStaff = async (key: string, requests: Requests, variables = {}, id = ''): Promise<void> => {
    expectAccepted(key, await send(key, requests, id, 'staff', variables));
  };
  const { refresh, cancel, refund, jobs, clock, breakHandOver, mendHandOver } = shop;

  return {
    features: featuresOf(shop),
    logInAgain: () => logIn(shop, sender),
    async order({ key, name, cents: wished }) {
      const cents = shop.order.priceCents ?? wished;
      const variables: Variables = { key, name, ...amountVariables(cents) };
      const reply = await sender.sendAll('order', shop.order.requests, { caller: 'customer', variables });
      const id = fieldIn('order', expectAccepted('order', reply), shop.order.id);
      if (typeof id !== 'string' && typeof id !== 'number') {
        throw new Mismatch(
          `The field "${shop.order.id}" of a new order is not an id.`,
          'Correct "id" under "order".',
        );
      }
      variablesOf.set(String(id), { ...variables, id });
      return { id: String(id), cents };
    },
    async pay(id, caller, extra) {
      const claimed = extra?.cents === undefined ? {} : amountVariables(extra.cents);
      return answerOf(await send('pay', shop.pay, id, caller, claimed, extra));
    },
    read: async (id) =>
      orderIn(shop.read, expectAccepted('read', await send('read', shop.read, id, 'customer'))),
    visit: async (path) =>
      answerOf(await client.request('GET', path, { headers: sender.sessions.get('customer') })),
    refresh: refresh && (async (id, caller) => answerOf(await send('refresh', refresh, id, caller))),
    cancel: cancel && (async (id, caller) => answerOf(await send('cancel', cancel, id, caller))),
    refund:
      refund &&
      (async (id, caller, { cents, requestId }) =>
        answerOf(await send('refund', refund, id, caller, { ...amountVariables(cents), requestId }))),
    runJobs: jobs && (() => asStaff('jobs', jobs)),
    advanceClock: clock && ((ms) => asStaff('clock', clock, { ms, seconds: Math.ceil(ms / 1000) })),
    breakHandOver:
      breakHandOver &&
      mendHandOver &&
      (async (id) => {
        await asStaff('break-hand-over', breakHandOver, {}, id);
        return () => asStaff('mend-hand-over', mendHandOver, {}, id);
      }),
  };
}

function featuresOf({ logins, order, read, refund, cancel }: ShopRequests): CheckFeature[] {
  // A request that names its login or brings its own headers is the same whoever is meant to send it.
  const followsCaller = (action: Requests | undefined): boolean =>
    !action?.requests.some((request) => request.as ?? request.headers);
  // `$key` makes a new user of each login.
  const isSomeoneElse = (login: ShopRequests['logins']['staff']): boolean =>
    login !== undefined && (login.uses.includes('key') || !isDeepStrictEqual(login, logins.customer));
  const features: Record<CheckFeature, unknown> = {
    price: order.priceCents === undefined,
    name: order.uses.includes('name'),
    'handed-over': read.handedOver,
    'partial-refund': refund?.uses.some((name) => name === 'amount' || name === 'cents'),
    'refunded-amount': read.refunded,
    'request-id': refund?.uses.includes('requestId'),
    'other-customer':
      logins.customer &&
      isSomeoneElse(logins['other-customer']) &&
      followsCaller(cancel) &&
      // A token that the order came with is rightly enough, whoever shows it.
      !cancel?.uses.some((name) => order.requests.some(({ keep = {} }) => name in keep)),
    staff: isSomeoneElse(logins.staff) && followsCaller(refund),
  };
  return Object.entries(features).flatMap(([name, isThere]) => (isThere ? (name as CheckFeature) : []));
}

async function logIn({ logins }: ShopRequests, sender: Sender): Promise<void> {
  for (const [name, login] of Object.entries(logins)) {
    if (!login) continue;
    const caller = name as CheckCaller;
    const headers = sender.fillTexts(login.headers);
    sender.sessions.set(caller, headers);
    const cookies = new Map<string | undefined, string>();
    const keepCookies = (reply: Reply): void => {
      for (const pair of reply.cookies.split('; ').filter(Boolean)) cookies.set(pair.split('=')[0], pair);
      if (cookies.size > 0) headers.cookie = [...cookies.values()].join('; ');
    };
    const variables = { key: randomBytes(6).toString('hex') };
    const reply = await sender.sendAll('login', login.requests, { caller, variables }, keepCookies);
    expectAccepted('login', reply);
    if (login.token) headers.authorization = `Bearer ${fieldIn('login', reply, login.token)}`;
  }
  // An app with one kind of user has its refunds and jobs behind that login.
  if (!logins.staff) sender.sessions.set('staff', sender.sessions.get('customer') ?? {});
}

function amountVariables(cents: number): Variables {
  return { cents, amount: (cents / 100).toFixed(2) };
}

function answerOf({ status, text, headers }: Reply): CheckAnswer {
  return { status, text, location: headers.location };
}

function orderIn({ state, statuses, handedOver, refunded }: ShopRequests['read'], reply: Reply): CheckOrder {
  const scale = refunded?.unit === 'amount' ? 100 : 1;
  return {
    state: stateOf(fieldIn('read', reply, state), statuses),
    handedOver: handedOver === undefined ? undefined : numberIn(reply, handedOver, true),
    refundedCents: refunded && Math.round(numberIn(reply, refunded.field, false) * scale),
  };
}

function numberIn(reply: Reply, field: string, mayBeList: boolean): number {
  const value = fieldIn('read', reply, field) ?? 0;
  if (mayBeList && Array.isArray(value)) return value.length;
  if (['number', 'string'].includes(typeof value) && Number.isFinite(Number(value))) return Number(value);
  throw new Mismatch(
    `The field "${field}" of an order is not a number${mayBeList ? ' or a list, so it cannot show a second delivery' : ''}.`,
    'Name another field under "read", or leave that key out.',
  );
}
