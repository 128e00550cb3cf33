// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Which of an app's calls to Stripe read, change or cancel a subscription, and how faults strike them.
import type { StripeGateway } from 'paygym/gateways';
import { requestFault } from './stripe-calls.js';
import type { BillingCall, BillingFault, BillingFaultHandle } from './subscriptions.js';

type Params = Record<string, unknown>;
type Test = (params: Params, subject?: string) => boolean;

const READ_RESOURCES = [
  'subscriptions',
  'subscription_items',
  'invoices',
  'checkout_sessions',
  'customers',
  'events',
];
const always: Test = () => true;

/** By operation: the calls of it that count. */
const CALLS: Readonly<Record<BillingCall | 'checkout', Readonly<Record<string, Test>>>> = {
  checkout: { 'checkout_sessions.create': always },
  read: Object.fromEntries(
    READ_RESOURCES.flatMap((resource) => [`${resource}.retrieve`, `${resource}.list`]).map((name) => [
      name,
      always,
    ]),
  ),
  change: {
    'subscriptions.update': (params) => params.items !== undefined,
    'subscription_items.create': always,
    'subscription_items.update': always,
  },
  cancel: {
    'subscriptions.cancel': always,
    'subscriptions.update': (params) => params.cancel_at_period_end === true,
  },
};

/** The objects that a call names. None for a list with no filter. */
export function namedIn(params: Params, subject: string | undefined): string[] {
  return [subject, params.subscription, params.customer].filter((name) => typeof name === 'string');
}

export function strike(
  gateway: StripeGateway,
  call: BillingCall | 'checkout',
  fault: BillingFault,
  isWanted: Test = always,
): BillingFaultHandle {
  let isStriking = true;
  const lastSequence = gateway.journal.entries().at(-1)?.sequence ?? -1;
  const handles = Object.entries(CALLS[call]).map(([operation, counts]) =>
    gateway.faults.add({
      operation,
      when: (params, subject) => isStriking && counts(params) && isWanted(params, subject),
      fault: requestFault('query', fault),
    }),
  );
  return {
    get hits() {
      return handles.reduce((sum, { hits }) => sum + hits, 0);
    },
    abandonedAfterMs() {
      const first = gateway.journal
        .entries()
        .find(
          (entry) => entry.sequence > lastSequence && entry.fault && isWanted(entry.params, entry.subject),
        );
      return first?.abandonedAt === undefined ? undefined : first.abandonedAt - first.receivedAt;
    },
    strikeNoMore() {
      isStriking = false;
    },
    remove() {
      for (const handle of handles) handle.remove();
    },
  };
}
