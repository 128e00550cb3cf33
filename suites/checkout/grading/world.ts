// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { GradingHost } from 'paygym';
import type { Challenge } from '../challenge.js';
import { embeddedAnswer, isParams, renamePrices } from '../embedding.js';
import { type ChallengeSet, challengesOf } from '../sets.js';
import { type Page, type StockedSimulator, startStockedSimulator } from '../simulator.js';
import type { Venue } from '../venue.js';
import { readEntry, readSubmission, SUBMISSION_FILE, type Submission } from './submission.js';

/** A challenge's page beside the page that its answer gives, or the reason why the answer gives none. */
export interface Pairing {
  key: string;
  wanted: Page;
  given: Page | { problem: string };
}

export interface CheckoutWorld {
  pair(name: string): Pairing;
}

export async function startCheckoutWorld(
  host: GradingHost,
  set: ChallengeSet,
  venue: Venue,
): Promise<CheckoutWorld> {
  const venuePriceIds = await venue.priceIds();
  const simulator = await startStockedSimulator(venue.now);
  host.onClose(simulator.close);
  const localIds = new Map([...venuePriceIds].map(([key, id]) => [id, simulator.priceIds.get(key) ?? id]));
  const submission = readSubmission(host.files);
  const challenges = challengesOf(set, host.seed, venue.now);
  return {
    pair(name) {
      const challenge = challenges.find((candidate) => candidate.name === name);
      if (!challenge) throw new Error(`${set.id} has no challenge "${name}".`);
      return {
        key: challenge.key,
        wanted: pageOf(simulator, challenge),
        given: renderAnswer(simulator, localIds, submission, challenge.key),
      };
    },
  };
}

export function pageOf(simulator: StockedSimulator, { name, params }: Challenge): Page {
  const rendering = simulator.viewOf(params);
  if ('refusal' in rendering) throw new Error(`The challenge "${name}" is refused: ${rendering.refusal}`);
  return rendering;
}

function renderAnswer(
  simulator: StockedSimulator,
  localIds: ReadonlyMap<string, string>,
  submission: Submission,
  key: string,
): Pairing['given'] {
  if ('problem' in submission) return submission;
  const entry = submission.answers.get(key);
  if (!entry) {
    return { problem: `${SUBMISSION_FILE} has no entry for this key (keys depend on the seed)` };
  }
  const answer = readEntry(entry);
  if (!isParams(answer)) return { problem: 'its entry is not an object of parameters' };
  if (Object.keys(answer).length === 0) return { problem: 'its entry is empty' };
  const rendering = simulator.render(embeddedAnswer(renamePrices(answer, localIds)));
  return 'refusal' in rendering ? { problem: `the API refused it: ${rendering.refusal}` } : rendering;
}
