// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import type { Challenge, SessionParams } from '../challenge.js';
import { SUBMISSION_FILE } from '../grading/submission.js';
import { startStockedSimulator } from '../simulator.js';
import type { Venue } from '../venue.js';
import { entryText } from '../workspace.js';
import { VARIATIONS } from './variations.js';

/**
 * One mutant for each variation, made to every challenge that can take it. Only answers that the API accepts are
 * planted, so each must be caught by its page.
 */
export async function mutantsOf(challenges: readonly Challenge[], venue: Venue): Promise<Mutant[]> {
  const priceIds = await venue.priceIds();
  const simulator = await startStockedSimulator(venue.now);
  try {
    const mutants = Object.entries(VARIATIONS).map(([id, vary]): Mutant => {
      const planted = challenges.flatMap((challenge) => {
        const varied = vary(challenge.params, venue.now);
        return varied && 'view' in simulator.viewOf(varied as SessionParams)
          ? [{ ...challenge, varied }]
          : [];
      });
      return {
        id,
        bug: `The right answers, but for this: ${id.replaceAll('-', ' ')}.`,
        edits: planted.map(({ key, params, varied }) => ({
          file: SUBMISSION_FILE,
          find: entryText(key, params, priceIds),
          replace: entryText(key, varied, priceIds),
        })),
        caughtBy: planted.map(({ name }) => name),
      };
    });
    return mutants.filter(({ caughtBy }) => caughtBy.length > 0);
  } finally {
    await simulator.close();
  }
}
