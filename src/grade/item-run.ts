import { type Check, CheckFailure, type Expectation, NoEvidence } from '../contract/check.js';
import type { FileTree } from '../contract/files.js';
import type { ItemResult, ItemStatus, Mark, TimelineEvent } from '../contract/grade.js';
import { LAYER_WEIGHTS } from '../contract/layers.js';
import type { CheckedItem, GradingHost } from '../contract/task.js';
import { Fault, messageOf } from '../support/errors.js';
import type { Random } from '../support/random.js';
import { clip } from '../support/text.js';
import { ItemCamera } from './item-camera.js';
import { ItemTimeline } from './item-timeline.js';
import type { Stage } from './stage.js';

/** Every wait inside a check is shorter. This bounds an app that answers each request just in time. */
const ITEM_TIMEOUT_MS = 180_000;
const MAX_STEPS = 60;
const MAX_TEXT_LENGTH = 1500;

/** One item being checked: what its check is handed, and what it has shown so far. */
export class ItemRun implements Check<unknown> {
  readonly item: CheckedItem<unknown>;
  readonly files: FileTree;
  readonly random: Random;
  readonly timeline = new ItemTimeline();
  readonly camera = new ItemCamera();
  usedWorld = false;
  readonly #stage: Stage;
  readonly #steps: string[] = [];
  readonly #marks: Mark[] = [];
  readonly #rechecks: (() => Promise<void>)[] = [];
  #status: ItemStatus = 'pass';
  #shown: Expectation | undefined;
  #preconditionDepth = 0;
  #missedAt: number | undefined;
  #sandboxEnding: string | undefined;

  constructor(item: CheckedItem<unknown>, stage: Stage, random: Random) {
    this.item = item;
    this.files = stage.files;
    this.random = random;
    this.#stage = stage;
  }

  get host(): GradingHost {
    return this.#stage;
  }

  world(): Promise<unknown> {
    this.usedWorld = true;
    return this.#stage.world();
  }

  step(description: string): void {
    if (this.#status !== 'pass' || description === this.#steps.at(-1)) return;
    if (this.#steps.length < MAX_STEPS) this.#steps.push(clip(description, MAX_TEXT_LENGTH));
  }

  mark(mark: Mark): void {
    this.#marks.push(mark);
  }

  expect(holds: boolean, expectation: Expectation): void {
    // A promise is truthy, so the check could never fail.
    if ((holds as unknown) instanceof Promise) throw new Error('`expect` was given a promise. Add `await`.');
    if (!holds) throw new CheckFailure(expectation);
    if (this.#status === 'pass' && this.#preconditionDepth === 0) this.#shown = expectation;
  }

  async given<T>(precondition: string, establish: () => Promise<T> | T): Promise<T> {
    this.#preconditionDepth += 1;
    try {
      return await establish();
    } catch (error) {
      if (!(error instanceof CheckFailure)) throw error;
      throw new NoEvidence(`This check first needs to see that ${precondition}. ${error.message}`, {
        cause: error,
      });
    } finally {
      this.#preconditionDepth -= 1;
    }
  }

  beforeStop(recheck: () => Promise<void>): void {
    this.#rechecks.push(recheck);
  }

  async check(): Promise<void> {
    await this.#record(async () => this.item.check(this));
    if (!this.#shown)
      throw new Fault('grader', `The check "${this.item.id}" ended without expecting anything.`);
  }

  /** Whatever else it showed, an item that leaves the system dead has failed. */
  blameForBreakdown(): void {
    if (this.#status !== 'pass') return;
    this.#conclude(
      new CheckFailure({ expected: 'the solution to keep running', happened: 'it died or hung' }),
    );
  }

  get isMissed(): boolean {
    return this.#status !== 'pass';
  }

  get awaitsRecheck(): boolean {
    return this.#status === 'pass' && this.#rechecks.length > 0;
  }

  async recheck(): Promise<void> {
    const shown = this.#shown;
    for (const recheck of this.#rechecks) {
      if (this.#status === 'pass') await this.#record(recheck);
    }
    if (this.#status === 'pass') this.#shown = shown;
  }

  result(): ItemResult {
    const { id, title, requirement, layer, dimension, severity, origin } = this.item;
    const { expected, happened, loss } = this.#shown ?? { expected: title, happened: '' };
    const evidence = {
      sent: [...this.#steps],
      expected: clip(expected, MAX_TEXT_LENGTH),
      happened: this.#withSandboxEnding(clip(happened, MAX_TEXT_LENGTH)),
    };
    const weight = LAYER_WEIGHTS[layer];
    const timeline = this.#timelineOfMiss();
    const result = {
      id,
      title,
      requirement,
      layer,
      dimension,
      severity,
      weight,
      status: this.#status,
      evidence,
      ...(origin && { origin }),
      ...(this.#marks.length > 0 && { marks: [...this.#marks] }),
      ...(timeline.length > 0 && { timeline }),
    };
    // A loss is worked out from the solution's own figures, which need not be whole, or sane.
    const amount = Math.round(loss?.amount ?? 0);
    const isCostly = this.#status === 'fail' && Number.isSafeInteger(amount) && amount > 0;
    return loss && isCostly ? { ...result, loss: { ...loss, amount } } : result;
  }

  /** A check sees only that the app has gone, and not which limit it passed. */
  #withSandboxEnding(happened: string): string {
    const ending = this.#sandboxEnding;
    return ending && !happened.includes(ending) ? `${happened} (the sandbox ended: ${ending})` : happened;
  }

  #timelineOfMiss(): TimelineEvent[] {
    if (this.#missedAt === undefined) return [];
    return this.timeline.eventsUntil(this.#missedAt, (error) =>
      this.#stage.log(`\n[The timeline of "${this.item.id}" is left out: ${messageOf(error)}]\n`),
    );
  }

  async #record(work: () => Promise<void>): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const tooSlow = new Promise<never>((_resolve, reject) => {
      const error = new NoEvidence(`The check was not over after ${ITEM_TIMEOUT_MS / 1000} seconds.`);
      timer = setTimeout(reject, ITEM_TIMEOUT_MS, error).unref();
    });
    try {
      await Promise.race([this.#stage.witnessed(this, work), tooSlow]);
    } catch (error) {
      this.#conclude(error);
    } finally {
      clearTimeout(timer);
    }
  }

  #conclude(error: unknown): void {
    if (error instanceof CheckFailure) {
      this.#status = 'fail';
      this.#shown = error.expectation;
    } else if (error instanceof NoEvidence) {
      this.#status = 'no-evidence';
      this.#shown = { expected: this.item.title, happened: error.message };
    } else if (error instanceof Fault) {
      throw error;
    } else {
      throw new Fault('grader', `The check "${this.item.id}" broke: ${messageOf(error)}`, { cause: error });
    }
    this.#sandboxEnding = this.#stage.sandboxEnding;
    const failure = error.cause ?? error;
    this.#missedAt = failure instanceof CheckFailure ? failure.at : performance.now();
    this.camera.shoot();
  }
}
