import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { VirtualClock } from '../../src/gateways/core/clock.js';
import { Destinations } from '../../src/gateways/core/destinations.js';
import { Journal } from '../../src/gateways/core/journal.js';

const HOUR_MS = 3_600_000;

describe('the clock', () => {
  test('fires due timers in order, each at its own time', () => {
    const ordered = fc.property(fc.array(fc.integer({ min: 1, max: 20 }), { size: 'medium' }), (hours) => {
      const clock = new VirtualClock();
      const start = clock.now();
      const fired: { index: number; hour: number }[] = [];
      for (const [index, hour] of hours.entries()) {
        clock.at(start + hour * HOUR_MS, () => {
          fired.push({ index, hour: Math.round((clock.now() - start) / HOUR_MS) });
        });
      }
      clock.advance(10 * HOUR_MS);
      clock.stop();
      const due = hours.map((hour, index) => ({ index, hour })).filter(({ hour }) => hour <= 10);
      expect(fired).toEqual(due.sort((left, right) => left.hour - right.hour));
    });
    fc.assert(ordered, { seed: 7, numRuns: 100 });
  });

  test('fires timers in real time too, except cancelled ones', async () => {
    const clock = new VirtualClock();
    onTestFinished(() => clock.stop());
    const first = await new Promise((resolve) => {
      clock.at(clock.now() + 1000 * HOUR_MS, () => resolve('distant'));
      clock.at(clock.now() + 1, () => resolve('cancelled')).cancel();
      clock.at(clock.now() + 10, () => resolve('near'));
    });
    expect(first).toBe('near');
  });

  test('does not keep the process alive', () => {
    const timers = (): number => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
    const before = timers();
    const clock = new VirtualClock();
    clock.at(clock.now() + HOUR_MS, () => undefined);
    expect(timers()).toBe(before);
    clock.stop();
  });
});

describe('the journal', () => {
  function fill(journal: Journal, subjects: string[], note = ''): void {
    for (const subject of subjects) {
      journal.begin({ kind: 'request', operation: 'query', subject, params: { note } });
    }
  }

  test('forgets its oldest entries, in the index too', () => {
    const journal = new Journal({ maxItems: 3, maxSize: Infinity });
    fill(journal, ['A', 'B', 'A', 'C', 'A']);
    expect(journal.entries().map(({ sequence }) => sequence)).toEqual([3, 4, 5]);
    expect(journal.entries({ subject: 'A' }).map(({ sequence }) => sequence)).toEqual([3, 5]);
    expect(journal.entries({ subject: 'B' })).toEqual([]);
  });

  test('is bounded by size as well as by count', () => {
    const journal = new Journal({ maxItems: 100, maxSize: 2500 });
    fill(journal, ['A', 'B', 'C'], 'x'.repeat(1000));
    expect(journal.entries().map(({ subject }) => subject)).toEqual(['B', 'C']);
  });
});

// These only ask the rule; nothing is sent.
test.each([
  ['http://127.0.0.1:3000/notify', true],
  ['http://localhost:3000/notify', true],
  ['http://[::1]:3000/notify', true],
  ['https://SHOP.test/notify', true],
  ['http://other.test/notify', false],
  ['http://127.0.0.1.other.test/notify', false],
  ['http://127.0.0.1@other.test/notify', false],
  ['http://192.0.2.1/notify', false],
  ['http://shop.test:4100/notify', false],
  ['http://2130706433:4100/notify', false],
  ['ftp://127.0.0.1/notify', false],
])('with shop.test listed and 4100 its own port, a gateway may deliver to %s: %s', (address, isAllowed) => {
  const destinations = new Destinations({ allowHosts: ['Shop.test'] });
  destinations.forbidPort(4100);
  expect(destinations.check(address).ok).toBe(isAllowed);
});
