// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { eachSafely } from '../../platform/each.ts';
import { catchUp } from './catching-up.ts';
import { closeCheckout, whyNoCheckout } from './checkout.ts';
import { hasStripe } from './client.ts';
import { inTurn } from './turns.ts';
import { teamsToFollowUp } from './watching.ts';

export function followUp(teamId: number): Promise<void> {
  return inTurn(teamId, async () => {
    await closeCheckout(teamId, { leaveOpen: whyNoCheckout(teamId) === undefined });
    await catchUp(teamId);
  });
}

export async function followUpCardBilling(): Promise<void> {
  if (hasStripe) await eachSafely(teamsToFollowUp(), followUp);
}
