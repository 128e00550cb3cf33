// What the page is given. Both Node.js and the browser import this file.

import type { Graded, ItemResult, Ungraded } from '../../contract/grade.js';
import type { AttemptResult, TaskRecord } from '../../run/records.js';
import type { Findings } from '../findings.js';
import type { Summary } from '../summary.js';

export interface GradeOutline extends Pick<Graded, 'score' | 'safe' | 'moneyAtRisk' | 'judge' | 'pack'> {
  moneyAtStake: boolean;
  counts: { passed: number; failed: number; noEvidence: number };
  /** The requirements that have a failed item. */
  broken: string[];
}

/** The little that is always at hand about an attempt. The rest comes in parts, on demand. */
export interface AttemptEntry extends Pick<AttemptResult, 'work' | 'lostSpend'> {
  /** Its address: the run's name and the attempt's id. */
  key: string;
  /** Its place in `summary.tasks`, which has its solver, task and layers. */
  row: number;
  /** The run's folder. */
  run: string;
  trial: number;
  seed: number;
  /** An attempt with neither a grade nor a fault is unfinished. */
  grade?: GradeOutline;
  fault?: Ungraded['fault'];
  /** Absent when it left no snapshot. */
  reproduce?: string;
}

export interface ReportData {
  summary: Summary;
  /** Each version of each task. */
  tasks: TaskRecord[];
  /** Worst first. In a very large report, only as many as fit in `LIST_BUDGET_MIB`. */
  attempts: AttemptEntry[];
  /** From `paygym view`. */
  served?: { runNames: string[]; problems: string[] };
}

export interface TranscriptStep {
  source: string;
  message: string;
  reasoning: string;
  /** The agent's program passed it off as an earlier reply. No model call produced it. */
  isCopied: boolean;
  calls: { name: string; input: string; output: string; images: string[] }[];
}

export interface Parts {
  failures: Omit<Findings, 'passed'>;
  /** A data URL, like `transcript-image`. */
  screenshot: string;
  diff: string;
  passes: ItemResult[];
  /** `asides` is JSON of what was sent to the model outside any step, or empty. */
  transcript: { steps: TranscriptStep[]; asides: string };
  'transcript-image': string;
}

export type PartKind = keyof Parts;

/** What a reader needs most comes first. */
export const PART_KINDS = [
  'failures',
  'screenshot',
  'diff',
  'passes',
  'transcript',
  'transcript-image',
] as const satisfies PartKind[];

export interface PartAddress<Kind extends PartKind = PartKind> {
  key: string;
  kind: Kind;
  /** An image's path from the attempt's folder. */
  path?: string;
}

export type Part<Kind extends PartKind = PartKind> =
  | { state: 'ready'; value: Parts[Kind] }
  | { state: 'missing' }
  | { state: 'damaged'; reason: string }
  | { state: 'left-out' };

/** It is safe in an attribute and in a URL's query. */
export function partId({ key, kind, path = '' }: PartAddress): string {
  return new URLSearchParams({ key, kind, path }).toString();
}

/**
 * The id of a file's last element, if its parts did not all fit. It holds the first kind that did not fit whole.
 * Those after it in `PART_KINDS` are all left out.
 */
export const CUT_ID = 'cut';

/** For the parts. */
export const SIZE_BUDGET_MIB = 32;
/** For the list of attempts, which a browser reads at once. */
export const LIST_BUDGET_MIB = 64;
