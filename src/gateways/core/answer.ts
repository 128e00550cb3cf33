export interface Refusal {
  ok: false;
  code: string;
  message: string;
}

/** The result of a call, before any protocol has given it a shape on the wire. */
export type Answer = { ok: true; fields: Record<string, unknown> } | Refusal;

/** Carries a refusal from deep inside a call to `attempt`, the only place that catches it. */
export class Refused extends Error {
  override readonly name = 'Refused';
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export function attempt<Success extends { ok: true }>(action: () => Success): Success | Refusal {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { ok: false, code: error.code, message: error.message };
  }
}

export function outcomeOf(result: { ok: true } | Refusal): string {
  return result.ok ? 'ok' : result.code;
}

/** A copy of `fields` with `changes` made. A null removes the field. */
export function withChanges<Value>(
  fields: Record<string, Value>,
  changes: Record<string, Value | null>,
): Record<string, Value> {
  const entries = Object.entries({ ...fields, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, Value] => entry[1] !== null));
}
