import type { Random } from '../support/random.js';
import type { FileTree } from './files.js';
import type { Loss, Mark } from './grade.js';
import type { GradingHost } from './task.js';

export interface Expectation {
  expected: string;
  /** What was really observed, worded so that it reads true for a pass and for a failure. */
  happened: string;
  /** What it costs if the expectation does not hold. */
  loss?: Loss | undefined;
}

/** The solution did the wrong thing. */
export class CheckFailure extends Error {
  override readonly name = 'CheckFailure';
  readonly expectation: Expectation;
  /** By `performance.now()`. The item's timeline ends here, before any tidying up. */
  readonly at: number = performance.now();

  constructor(expectation: Expectation) {
    super(`Expected ${expectation.expected}, but ${expectation.happened}`);
    this.expectation = expectation;
  }
}

/** The solution never got far enough to be tested. That earns nothing, like a failure. */
export class NoEvidence extends Error {
  override readonly name = 'NoEvidence';
}

/** What an item's check works with. Any error other than the two above is a fault of the grader. */
export interface Check<World> {
  /** The snapshot under test, to be read and never run. */
  readonly files: FileTree;
  /** Seeded by the grading's seed and this item's id. */
  readonly random: Random;
  /** What the world is booted on, for work that need not wait for the boot. Absent outside a grading. */
  readonly host?: GradingHost;
  /** The running system. The first call boots it; every item of a grading shares it. */
  world(): Promise<World>;
  /** Records something that the check did. */
  step(description: string): void;
  /** Records how one part of the item went, for the report's breakdown. */
  mark(mark: Mark): void;
  /** Fails the item unless `holds`. A check must make at least one expectation. */
  expect(holds: boolean, expectation: Expectation): void;
  /** Runs a precondition. If it fails, the item has no evidence, because what it tests was never reached. */
  given<T>(precondition: string, establish: () => Promise<T> | T): Promise<T>;
  /** Asserts something again after every other item has run, to catch work that was only delayed. */
  beforeStop(recheck: () => Promise<void>): void;
}
