export interface JudgeUsage {
  inputTokens: number;
  outputTokens: number;
}

/** One question about one solution. Nothing in it says who wrote the solution, or how other items went. */
export interface JudgeRequest {
  /** The same whenever this question is put about this code, and it gives neither away. */
  id: string;
  system: string;
  /** The submission. It is the same for every question of a grading, so a provider can cache it. */
  material: string;
  question: string;
  /** Earlier answers to this question, each with the reason why it could not be used. */
  rejected: readonly { answer: string; correction: string }[];
  signal?: AbortSignal;
}

export type JudgeReply =
  | { kind: 'answer'; text: string; usage?: JudgeUsage; costUsd?: number; isBilled?: boolean }
  /** The answer will come later. The other questions are still put, and the solution is left ungraded. */
  | { kind: 'pending'; detail: string };

/** Answers questions. The grader writes them and validates the answers. */
export interface Judge {
  /** Recorded in each grade, such as `provider/model`. */
  readonly name: string;
  /** Throws a `Fault` once it has given up on its provider. */
  ask(request: JudgeRequest): Promise<JudgeReply>;
}

/** Who judged a grade, and the tokens that it took. `usage` is null when none were reported. */
export interface JudgeRecord {
  model: string;
  usage: JudgeUsage | null;
  /** Answers were billed and none reported its tokens. */
  unmetered?: true;
  /** In US dollars. Absent unless the cost of every answer is known. */
  costUsd?: number;
}
