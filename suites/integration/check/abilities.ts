// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What a config lets the scenarios do, and what to add to it for the rest.
import type { CheckDriver, CheckFeature } from 'paygym';
import type { CheckConfig } from '#internal';
import { usesSetting } from './environment.js';

export type Ability =
  | CheckFeature
  | 'refresh'
  | 'cancel'
  | 'refund'
  | 'jobs'
  | 'clock'
  | 'restart'
  | 'timeout'
  | 'visit'
  | 'break-hand-over';

const WHAT_TO_ADD: Readonly<Record<Ability, string>> = {
  price: '$amount or $cents in "order"',
  name: '$name in "order"',
  'handed-over': '"handed-over" in "read"',
  'partial-refund': '$amount or $cents in "refund"',
  'refunded-amount': '"refunded-cents" in "read"',
  'request-id': '$requestId in "refund"',
  'other-customer': 'different logins for "customer" and "other-customer", on which alone "cancel" relies',
  staff: 'a login of its own for "staff", on which alone "refund" relies',
  refresh: '"refresh" (or "refresh: none")',
  cancel: '"cancel" (or "cancel: none")',
  refund: '"refund" (or "refund: none")',
  jobs: '"jobs" (or "jobs: none")',
  clock: '"clock", with "start" (or "clock: none")',
  restart: '"start", so that the app can be killed',
  timeout: '$GATEWAY_TIMEOUT_MS in "env"',
  visit: 'a driver with visit',
  'break-hand-over': '"break-hand-over" and "mend-hand-over"',
};

export function abilitiesOf(config: CheckConfig, driver: CheckDriver): ReadonlySet<Ability> {
  const others: Record<Exclude<Ability, CheckFeature>, unknown> = {
    refresh: driver.refresh,
    cancel: driver.cancel,
    refund: driver.refund,
    jobs: driver.runJobs ?? config.absent.includes('jobs'),
    // A running app's clock would stay ahead of the next check's simulator.
    clock: config.start && (driver.advanceClock ?? usesSetting(config, 'CLOCK_OFFSET_FILE')),
    restart: config.start,
    timeout: usesSetting(config, 'GATEWAY_TIMEOUT_MS'),
    visit: driver.visit,
    'break-hand-over': driver.breakHandOver,
  };
  const present = Object.entries(others).flatMap(([name, isThere]) => (isThere ? (name as Ability) : []));
  return new Set([...(driver.features ?? []), ...present]);
}

/** Takes the names of other capabilities too. */
export function askFor(missing: readonly string[]): string {
  // The details of a refund only bury the point for an app that has none.
  const names = missing.includes('refund') ? ['refund'] : missing;
  const wanted = names.map((name) => WHAT_TO_ADD[name as Ability] ?? name);
  return `Needs ${wanted.join('; ')}.`;
}
