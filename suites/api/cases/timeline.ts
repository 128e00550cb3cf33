// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { clip } from '../../clip.js';
import type { ApiWorld } from '../world.js';

const KEY = /\b[rs]k_(test|live)_\w+/g;
const MAX_ANSWER_LENGTH = 200;

/**
 * Puts a call of the solution on the timeline, and returns the function that adds its requests and its answer.
 * Cases take turns, so every request in between is this call's.
 */
export function noteCall(
  { timelines, api }: ApiWorld,
  call: string,
): ((describeAnswer: () => string) => void) | undefined {
  const timeline = timelines?.current();
  if (!timeline) return undefined;
  const newestSequence = (): number => api.stripe.journal.entries().at(-1)?.sequence ?? 0;
  const before = newestSequence();
  timeline.add({ from: 'caller', to: 'solution', text: `Calls ${call}` });
  const calledAt = performance.now();
  const calledAtWallMs = Date.now();

  return (describeAnswer) => {
    const answeredAt = performance.now();
    const after = newestSequence();
    timeline.addLater(() => {
      const requests = api.stripe.journal
        .entries()
        .filter(({ kind, sequence }) => kind === 'request' && sequence > before && sequence <= after)
        .map(({ operation, outcome, receivedAt }) => ({
          at: Math.min(calledAt + Math.max(receivedAt - calledAtWallMs, 0), answeredAt),
          from: 'solution',
          to: 'gateway',
          text: `Requests ${operation} → ${outcome}`,
        }));
      const answer = describeAnswer().replace(KEY, '[key]').replace(/^it/, 'It');
      const text = clip(answer, MAX_ANSWER_LENGTH);
      return [...requests, { at: answeredAt, from: 'solution', to: 'caller', text }];
    });
  };
}
