import type { Expectation } from './check.js';

/** One thing that happens. */
export interface ChaosStep {
  move: string;
  /** A value for each of the move's options. */
  choices: Readonly<Record<string, string>>;
  /** Whose step it is, counted from 0. A shared move is nobody's. */
  story?: number | undefined;
}

/**
 * Several stories at once, each about a subject of its own, such as an order. Between two shared steps the stories
 * run side by side. One story with the shared steps is a history too, and failures are shrunk to that.
 */
export type ChaosHistory = readonly ChaosStep[];

/** A kind of step. Its name and its options' values are lower-case words with hyphens, and no value occurs twice. */
export interface ChaosMove {
  name: string;
  /** It befalls every story at once, as a crash does. */
  isShared?: boolean;
  /** How likely it is to come next, after these steps of the story; for a shared move, after these shared steps. */
  weight(earlier: readonly ChaosStep[]): number;
  /** Each option's values, with their weights. The first is the plainest, which shrinking prefers. */
  options?: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

/** Something that holds for a correct app after any history, once all is healed. */
export interface ChaosInvariant {
  id: string;
  title: string;
  /** What usually mends it. */
  fix: string;
}

export interface ChaosViolation extends Expectation {
  invariant: string;
  story: number;
  /** True when no amount of waiting could have mended it. */
  isFinal: boolean;
}

/** A move or an invariant that the app's driver cannot express. */
export interface ChaosGap {
  kind: 'move' | 'invariant';
  id: string;
  reason: string;
  /** It does not apply to this app, so a result does not list it. */
  isMoot?: boolean;
}

/** What a model has learnt about an app before the search. */
export interface ChaosSurvey {
  notRun: readonly ChaosGap[];
}

export interface ChaosPlaySettings<Survey extends ChaosSurvey = ChaosSurvey> {
  stories: number;
  /** Set when a failure is being confirmed. Waits are then long enough for a busy machine. */
  isPatient: boolean;
  survey: Survey;
}

/** One history in progress. Any method may throw `CheckFailure` or `NoEvidence`, which abandons it. */
export interface ChaosPlay {
  /**
   * Resolves once the step has got as far as it can, with what happened in plain words; or with nothing, if it did
   * not apply. Steps of different stories overlap. A shared step overlaps none.
   */
  take(step: ChaosStep): Promise<string | undefined>;
  /** Ends every fault, lets retries and jobs run, and returns what is still wrong. */
  healAndCheck(): Promise<ChaosViolation[]>;
}

/** All that chaos needs to know about a kind of app. */
export interface ChaosModel<World = unknown, Survey extends ChaosSurvey = ChaosSurvey> {
  moves: readonly ChaosMove[];
  /** How many shared steps a history has. Default: 0 to 3. */
  sharedSteps?: { min: number; max: number };
  invariants: readonly ChaosInvariant[];
  /** What a story is about, such as `order`. */
  subject: string;
  /** What healing does, as a sentence that ends every story. */
  healing: string;
  /** Proves that the honest case works, or throws `CheckFailure` or `NoEvidence`; and finds what the app lacks. */
  survey(world: World): Promise<Survey>;
  /** Makes a fresh subject for each story. Many histories share a world, one after another. */
  begin(world: World, settings: ChaosPlaySettings<Survey>): Promise<ChaosPlay>;
  /** True when the next history needs a new world, say because the clock has moved too far. */
  isWorn(world: World): boolean;
}
