import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** A refusal whose message is fit to show to the user. */
export class Problem extends Error {
  readonly status: ContentfulStatusCode;

  constructor(status: ContentfulStatusCode, message: string) {
    super(message);
    this.status = status;
  }
}

export function found<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Problem(404, `There is no such ${what}.`);
  return value;
}
