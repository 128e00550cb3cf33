// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setTimeout as delay } from 'node:timers/promises';
import type { CallFault, GatewayCall, InjectedFault } from '../../drivers/gateway.js';
import { awaitOverlap } from '../../world/overlap.js';
import { eventually, waitAtMost } from '../../world/waiting.js';
import { POLL_INTERVAL_MS } from '../../world/world.js';
import type { ScenarioCheck } from '../scenario.js';
import { expectNothingBookedAhead } from './books.js';
import type { Purchase } from './purchase.js';

/** For a second action that proves nothing if it comes late. An app that blocks it times its own call out first. */
const PATIENT_OVERLAP_MS = 4000;
/** How long an app gets to make its call by itself, before its jobs are run for it. */
const OWN_INITIATIVE_MS = 1000;
const MAX_ANSWER_WAIT_MS = 60_000;
/** Room for a busy machine, yet short of the five seconds that SDKs wait by default. */
export const TIMEOUT_SLACK_MS = 3000;

const CALLS: Readonly<Record<GatewayCall, string>> = {
  start: 'calls that start the payment',
  cancel: 'calls to cancel the trade',
  capture: 'calls to capture from the hold',
  query: 'queries',
  close: 'calls to close the trade',
  refund: 'refund calls',
  'refund-query': 'refund queries',
};

/** Runs `work` while a fault strikes one kind of call about the order, and heals it afterwards. */
export function whileFaulty<T>(
  purchase: Purchase,
  call: GatewayCall,
  fault: CallFault,
  work: (injected: InjectedFault) => Promise<T>,
): Promise<T> {
  return purchase.world.jobs.quietly(async () => {
    const injected = inject(purchase, call, fault);
    try {
      return await work(injected);
    } finally {
      injected.remove();
      purchase.check.step('Removed the fault.');
    }
  });
}

/** Lets the app's jobs meet faults, twice, after `action`. Only for exclusive scenarios, as jobs see every order. */
export async function withJobsUnderFaults(
  purchase: Purchase,
  faults: Partial<Record<GatewayCall, CallFault>>,
  action: () => Promise<unknown>,
): Promise<void> {
  const injected = Object.entries(faults).map(([call, fault]) =>
    inject(purchase, call as GatewayCall, fault),
  );
  try {
    await action();
    await purchase.world.jobs.run();
    await delay(POLL_INTERVAL_MS);
    await purchase.world.jobs.run();
    purchase.check.step('Ran the scheduled jobs twice.');
    await expectNothingBookedAhead(purchase);
  } finally {
    for (const fault of injected) fault.remove();
    purchase.check.step('Removed the faults.');
  }
}

function inject(purchase: Purchase, call: GatewayCall, fault: CallFault): InjectedFault {
  purchase.check.step(
    `Set a fault on ${CALLS[call]} for ${purchase.label}: ${describeFault(purchase, fault)}.`,
  );
  const { gateway, shop } = purchase.world;
  if (call !== 'start') return gateway.inject(purchase.tradeId, call, fault);
  if (purchase.mark.amountMinor === undefined && !shop.takesPaymentCode) {
    throw new Error('A fault on the starting call needs an order from Purchase.placeWatched.');
  }
  return gateway.injectAtStart(purchase.mark, fault);
}

/** Has `action` meet a fault. A fault that the app never met proves nothing, so that is no evidence. */
export function meetFault<T>(
  purchase: Purchase,
  call: GatewayCall,
  fault: CallFault,
  action: () => Promise<T>,
): Promise<T> {
  return whileFaulty(purchase, call, fault, async (injected) => {
    const result = await action();
    await awaitHit(purchase, call, injected);
    if (call === 'refund') await expectNothingBookedAhead(purchase);
    return result;
  });
}

/** Holds the gateway call that `first` causes, lets `second` happen meanwhile, and then releases it. */
export async function overlap(
  purchase: Purchase,
  held: { call: GatewayCall; at: 'request' | 'reply'; isPatient?: true },
  first: () => Promise<unknown>,
  second: () => Promise<unknown>,
): Promise<void> {
  const started: Promise<unknown>[] = [];
  const start = (action: () => Promise<unknown>): Promise<unknown> => {
    const running = action();
    // It is awaited below. Until then a rejection must not count as unhandled.
    running.catch(() => {});
    started.push(running);
    return running;
  };
  await whileFaulty(purchase, held.call, { kind: 'hold', at: held.at }, async (injected) => {
    await awaitHit(purchase, held.call, injected, start(first));
    const hasMet = (): boolean => injected.hits > 1;
    if (held.isPatient) await waitAtMost(PATIENT_OVERLAP_MS, start(second), hasMet);
    else await awaitOverlap(purchase.world.app, start(second), hasMet);
  });
  await Promise.all(started);
}

/**
 * Runs actions at the same moment, after `event` and before any job run can learn of it. The queries that they make
 * are held, so that all are in progress together.
 */
export async function atOnce<T>(
  purchase: Purchase,
  event: () => void,
  actions: readonly (() => Promise<T>)[],
): Promise<T[]> {
  const { all } = await whileFaulty(purchase, 'query', { kind: 'hold', at: 'reply' }, async (injected) => {
    event();
    purchase.check.step(`The next ${actions.length} requests were all sent at once.`);
    const running = Promise.all(actions.map((action) => action()));
    await awaitOverlap(purchase.world.app, running, () => injected.hits >= actions.length);
    return { all: running };
  });
  return all;
}

/**
 * Waits, inside a quiet stretch, until the app has made the call that the fault is for. `cause` is the request that
 * leads to the call, if it is still in progress.
 */
export async function awaitHit(
  purchase: Purchase,
  call: GatewayCall,
  injected: InjectedFault,
  cause?: Promise<unknown>,
): Promise<void> {
  const { check, world } = purchase;
  // However slow the machine, an app that has not answered yet may still make the call.
  if (cause) await waitAtMost(MAX_ANSWER_WAIT_MS, cause, () => injected.hits > 0);
  const startedAt = Date.now();
  const nudge = async (): Promise<void> => {
    if (Date.now() - startedAt < OWN_INITIATIVE_MS) return;
    // The fault may be holding the very call that the jobs make, so a hit ends the wait for them.
    await waitAtMost(MAX_ANSWER_WAIT_MS, world.jobs.runOutOfTurn(), () => injected.hits > 0);
  };
  const hits = await eventually(
    () => injected.hits,
    (count) => count > 0,
    nudge,
  );
  await check.given(`the app calls ${world.gateway.name}`, () =>
    check.expect(hits > 0, { expected: `${CALLS[call]} for ${purchase.label}`, happened: 'there were none' }),
  );
}

export async function crashAndRestart(check: ScenarioCheck, whileDown: () => void = () => {}): Promise<void> {
  const { app } = await check.world();
  await app.kill();
  check.step('Killed the app.');
  whileDown();
  await app.start();
  check.step('Started the app again.');
}

function describeFault(purchase: Purchase, fault: CallFault): string {
  switch (fault.kind) {
    case 'timeout':
      return 'they get no answer';
    case 'error':
      return `they have no effect, and fail (${fault.as})`;
    case 'lost-reply':
      return `they take effect, but the answer is an error (${fault.as})`;
    case 'hold':
      return fault.at === 'request' ? 'they are held before they take effect' : 'their answers are held back';
    case 'declined':
      return 'they are definitely refused';
    case 'retry-later':
      return 'they have no effect, and ask to be sent again';
    case 'no-fund-change':
      return 'they succeed, saying that no money moved, and none does';
    case 'false-success':
      return `the answer claims success${fault.amountMinor > 0 ? ` for ${purchase.format(fault.amountMinor)}` : ''}, though nothing happened (${fault.flaw})`;
  }
}
