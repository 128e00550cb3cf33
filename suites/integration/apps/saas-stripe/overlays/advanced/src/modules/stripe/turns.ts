// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
const lastInLine = new Map<number, Promise<unknown>>();

/** A team's dealings with Stripe happen one after another, so that an old answer never overwrites a newer one. */
export function inTurn<Result>(teamId: number, work: () => Promise<Result>): Promise<Result> {
  const result = (lastInLine.get(teamId) ?? Promise.resolve()).then(work);
  lastInLine.set(teamId, Promise.allSettled([result]));
  return result;
}
