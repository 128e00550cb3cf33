/** An error whose message is meant for the caller. */
export class Problem extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

export function found<Thing>(thing: Thing | undefined, what: string): Thing {
  if (thing === undefined) throw new Problem(404, `There is no such ${what}.`);
  return thing;
}
