import { expect, onTestFinished, test } from 'vitest';
import { EXAMPLE } from '../../suites/checkout/classic.js';
import { serveChallenges } from '../../suites/checkout/server/practice.js';
import { simulatorVenue } from '../../suites/checkout/simulator.js';

test('a challenge that could not be shown is a fault of ours, until a reload shows it', async () => {
  const open = await simulatorVenue.open();
  let isDown = true;
  const createHiddenSession: typeof open.createHiddenSession = (params) =>
    isDown ? Promise.reject(new Error('The account is down.')) : open.createHiddenSession(params);
  const venue = { ...simulatorVenue, open: async () => ({ ...open, createHiddenSession }) };
  const practice = await serveChallenges([EXAMPLE], venue);
  onTestFinished(() => practice.close());
  const load = () => fetch(`http://127.0.0.1:${practice.aliases?.get(4242)}/checkout.html?challenge=example`);

  expect((await load()).status).toBe(502);
  expect(practice.fault?.()?.message).toContain('The account is down.');
  isDown = false;
  expect((await load()).status).toBe(200);
  isDown = true;
  await load();
  expect(practice.fault?.()).toBeUndefined();
});
