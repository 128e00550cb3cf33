/** Bad usage or input. The message names the cause and the fix; the CLI prints it without a stack and exits 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

export const FAULT_KINDS = ['sandbox', 'model-api', 'docs', 'grader', 'budget'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** A failure of paygym or of something it relies on. It is never the agent's failure, so it never becomes a score. */
export class Fault extends Error {
  override readonly name = 'Fault';
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node.js system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
