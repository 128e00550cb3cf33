// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
const lastInLine = new Map<number, Promise<unknown>>();

/** Runs `work` once all earlier work on the same enrolment has ended. */
export async function inTurn<Result>(enrolmentId: number, work: () => Promise<Result>): Promise<Result> {
  const turn = (lastInLine.get(enrolmentId) ?? Promise.resolve()).then(work, work);
  lastInLine.set(enrolmentId, turn);
  try {
    return await turn;
  } finally {
    if (lastInLine.get(enrolmentId) === turn) lastInLine.delete(enrolmentId);
  }
}
