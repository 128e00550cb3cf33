// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { finishOpenSales } from './selling/completing.ts';
import { forgetExpiredSessions } from './store/editors.ts';
import { removeEndedOffers } from './store/recipes.ts';

const CHORES: (() => void | Promise<void>)[] = [removeEndedOffers, forgetExpiredSessions, finishOpenSales];

export async function runChores(): Promise<void> {
  for (const chore of CHORES) await chore();
}
