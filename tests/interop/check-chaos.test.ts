// `check --chaos` blames no sound app for its design, and clears none that it could not test.
import { describe, expect, it } from 'vitest';
import type { ChaosResult } from '../../src/chaos/result.js';
import { fullShop, withConfig } from '../check/fixtures.js';
import { paygym } from '../support/cli.js';

const EXIT_CODES = { 'nothing-found': 0, found: 1, 'no-evidence': 2 };

function search(settings: object, ...flags: string[]): Promise<ChaosResult> {
  return withConfig(settings, async ({ file }) => {
    const { stdout, stderr, exitCode } = await paygym(['check', file, '--chaos', '--json', ...flags]);
    if (!stdout) throw new Error(stderr);
    const result: ChaosResult = JSON.parse(stdout);
    expect(exitCode).toBe(EXIT_CODES[result.outcome]);
    return result;
  });
}

describe.concurrent('check --chaos', () => {
  it('passes an app that relies on notifications and on refusals, and whose jobs fail amid faults', async () => {
    const replay = [
      '1.start,1.pay',
      '2.start,2.pay,2.notify,2.refund:most,2.refund:most',
      '3.start,3.pay,3.notify,3.refund:error:lasting,jobs,3.release,3.retry:hold-request,jobs,kill',
    ].join();
    const result = await search(fullShop('no-sweep'), '--replay', replay);
    expect(result).toMatchObject({ outcome: 'nothing-found', skipped: [], notRun: [] });
    expect(result.checked).toHaveLength(6);
  });

  it('finds money that is kept, and says that it could not move the clock', async () => {
    const result = await search(fullShop('keeps-late-money'), '--replay', 'start:lingers,cancel,pay');
    expect(result.finding?.invariant.id, JSON.stringify(result)).toBe('delivered-or-refunded');
    expect(result.finding?.happened).toMatch(/^the app has it cancelled.*clock could not be moved/);
  });

  it('does not count requests that do nothing, nor kill an app that keeps its orders in memory', async () => {
    const config = {
      ...fullShop('in-memory'),
      cancel: 'POST /order/cancel',
      refresh: 'POST /order/sync',
      login: {},
    };
    const result = await search(config, '--replay', 'start,pay,notify');
    expect(result.outcome).toBe('nothing-found');
    expect(Object.fromEntries(result.notRun.map(({ id, reason }) => [id, reason]))).toMatchObject({
      cancel: expect.stringContaining('"cancel" did not end'),
      refresh: expect.stringContaining('"refresh" did not'),
      refund: expect.stringContaining('HTTP 403'),
      kill: expect.stringContaining('outlive a restart'),
    });
    expect(result.checked.filter(({ id }) => id.startsWith('refund'))).toEqual([]);
  });

  it('has no evidence of an app that stops taking payments after the survey', async () => {
    const result = await search(fullShop('breaks-on-restart'), '--seeds', '1');
    expect(result).toMatchObject({ outcome: 'no-evidence', reason: expect.stringContaining('HTTP 500') });
  });
});
