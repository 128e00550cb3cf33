// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Notification } from '../../drivers/gateway.js';
import type { Purchase } from '../steps/purchase.js';

/**
 * Sends what `happen` returns, in that order, before the app's jobs can find any of it out by themselves. An app may
 * turn away an event that comes too early, so those are sent again afterwards, as Stripe would.
 */
export async function sendBeforeAnyJob(purchase: Purchase, happen: () => Notification[]): Promise<void> {
  const turnedAway: Notification[] = [];
  await purchase.world.jobs.undisturbed(async () => {
    for (const notification of happen()) {
      if (!(await purchase.send(notification))) turnedAway.push(notification);
    }
  });
  for (const notification of turnedAway.toReversed()) await purchase.deliver(notification);
}
