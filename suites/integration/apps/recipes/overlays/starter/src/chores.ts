import { forgetExpiredSessions } from './store/editors.ts';
import { removeEndedOffers } from './store/recipes.ts';

const CHORES: (() => void | Promise<void>)[] = [removeEndedOffers, forgetExpiredSessions];

export async function runChores(): Promise<void> {
  for (const chore of CHORES) await chore();
}
