import type { FaultKind } from '../support/errors.js';
import type { JudgeRecord } from './judge.js';
import type { Layer } from './layers.js';

/** A failed critical item makes a solution unsafe. */
export const SEVERITIES = ['critical', 'major', 'minor'] as const;
export type Severity = (typeof SEVERITIES)[number];

export type ItemStatus = 'pass' | 'fail' | 'no-evidence';

/** What a failure would have cost. `amount` is a whole number of the unit's smallest part, such as fen for CNY. */
export interface Loss {
  label: string;
  amount: number;
  unit: string;
}

export interface Evidence {
  /** What the check did, in order. */
  sent: string[];
  expected: string;
  happened: string;
}

/** A part of an item that was right or wrong. Reports add marks up by group and name; they never change a score. */
export interface Mark {
  group: string;
  name: string;
  correct: boolean;
}

/** A message between two parties, such as the buyer and the app. When `from` is `to`, it happened to that party. */
export interface TimelineEvent {
  /** Since the item began. */
  atMs: number;
  from: string;
  to: string;
  text: string;
}

/** Who wrote a check that a model drafted, and who let it score. */
export interface ItemOrigin {
  /** `provider/model`. */
  draftedBy: string;
  acceptedBy: string;
  /** An ISO 8601 time. */
  acceptedAt: string;
  /** True when a person changed the draft before it was accepted. */
  edited?: boolean;
}

export interface ItemResult {
  id: string;
  title: string;
  requirement: string;
  layer: Layer;
  dimension: string;
  severity: Severity;
  weight: number;
  status: ItemStatus;
  evidence: Evidence;
  /** Set when a model drafted the check. */
  origin?: ItemOrigin;
  loss?: Loss;
  marks?: Mark[];
  /** For an item that did not pass. */
  timeline?: TimelineEvent[];
  /** For an item that did not pass in a browser: a JPEG's path from the attempt's folder. */
  screenshot?: string;
}

interface GradeBase {
  task: string;
  taskDigest: string;
  /** The name of the task's pack, unless it is one of paygym's own. */
  pack?: string;
  seed: number;
  layers: Layer[];
  /** Present when `layers` has the judge's. */
  judge?: JudgeRecord;
  durationMs: number;
}

export interface Graded extends GradeBase {
  outcome: 'graded';
  /** From 0 to 1: the weight of the passed items over the weight of all items in `layers`. */
  score: number;
  /** Null means not assessed. */
  safe: boolean | null;
  items: ItemResult[];
  /** The failed items' losses, added up by label and unit. */
  moneyAtRisk: Loss[];
}

/** Has no score, so that a fault of ours can never be averaged in. */
export interface Ungraded extends GradeBase {
  outcome: 'ungraded';
  fault: { kind: FaultKind; detail: string };
}

export type Grade = Graded | Ungraded;
