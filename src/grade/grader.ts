import type { FileTree } from '../contract/files.js';
import type { Grade, ItemResult } from '../contract/grade.js';
import type { Judge } from '../contract/judge.js';
import { DETERMINISTIC_LAYERS, LAYERS, type Layer } from '../contract/layers.js';
import { moneyAtRisk, safetyOf, scoreOf } from '../contract/score.js';
import type { CheckedItem, Task } from '../contract/task.js';
import { sandboxBackend } from '../sandbox/backends.js';
import { CappedOutput } from '../sandbox/capped-output.js';
import { announceDefault, defaultSandbox } from '../sandbox/default-kind.js';
import { backendAfter } from '../sandbox/losses.js';
import type { SandboxBackend, SandboxKind } from '../sandbox/sandbox.js';
import { prepareStack } from '../sandbox/stacks.js';
import { Fault, messageOf, UsageError } from '../support/errors.js';
import { GradingBrowser } from './browser.js';
import { taskDigest } from './digest.js';
import type { Judgement, Judging } from './judge/judge-items.js';
import { withPlaceInPack } from './pack-place.js';
import { runItems } from './run-items.js';
import type { Grading } from './stage.js';

export interface GradeOptions {
  /** Decides the amounts and ids that the checks use. Default 0. */
  seed?: number;
  /** Default: every layer, but the judge's only if the grader has a judge. */
  layers?: readonly Layer[];
  signal?: AbortSignal;
  /** Starts no further item once one has not passed. The grade then holds, and scores, only the items that ran. */
  stopsAtMiss?: boolean;
  /** Receives what the solution printed, capped, once grading is over. */
  onLog?(log: string): void;
  /** Receives a JPEG for each item that missed with a page open, once grading is over. Without it none is taken. */
  onScreenshot?(itemId: string, jpeg: Buffer): void;
}

const TRIES = 3;
const MAX_LOG_BYTES = 1024 * 1024;

/** The items in these layers that code decides. Throws when the layers hold no item, judged or not. */
export function itemsIn(task: Task, layers: readonly Layer[]): CheckedItem<unknown>[] {
  const items = task.items
    .filter((item) => item.layer !== 'judge')
    .filter((item) => layers.includes(item.layer));
  if (task.items.some((item) => layers.includes(item.layer))) return items;
  const present = LAYERS.filter((layer) => task.items.some((item) => item.layer === layer));
  throw new UsageError(
    `${task.id} has no item in the layers ${layers.join(', ')}. It has: ${present.join(', ')}.`,
  );
}

/** Grades snapshots, any number at once. It keeps a browser warm between them, so close it when done. */
export class Grader {
  readonly #sandbox: SandboxKind | undefined;
  readonly #backend: SandboxBackend | undefined;
  readonly #isTrusted: boolean;
  readonly #judge: Judge | undefined;
  readonly #browser = new GradingBrowser();

  /**
   * `isTrusted` is only for a task's own solutions: see `GradingHost`. Their grades have no timelines. `backend` is for
   * paygym's own exports, which open the sandboxes in their own way.
   */
  constructor(
    options: { sandbox?: SandboxKind; isTrusted?: boolean; judge?: Judge; backend?: SandboxBackend } = {},
  ) {
    this.#backend = options.backend;
    this.#judge = options.judge;
    this.#sandbox = options.sandbox;
    this.#isTrusted = options.isTrusted ?? false;
  }

  /** A fault of ours is retried, and then returned as an ungraded result: never as a low score. */
  async grade(task: Task, files: FileTree, options: GradeOptions = {}): Promise<Grade> {
    const startedAt = performance.now();
    const seed = options.seed ?? 0;
    const chosen = options.layers ?? (this.#judge ? LAYERS : DETERMINISTIC_LAYERS);
    const layers = LAYERS.filter((layer) => chosen.includes(layer));
    const items = itemsIn(task, layers);
    const log = new CappedOutput(MAX_LOG_BYTES);
    const sandbox = this.#sandbox ?? (await defaultSandbox());
    announceDefault(sandbox, console.error);
    const stack = task.stack && items.length > 0 ? await prepareStack(task.stack, { sandbox }) : undefined;
    const backend = this.#backend ?? sandboxBackend(sandbox);
    const grading = {
      task,
      files,
      seed,
      isTrusted: this.#isTrusted,
      backend,
      browser: this.#browser,
      stack,
      log,
      signal: options.signal,
      stopsAtMiss: options.stopsAtMiss ?? false,
      keepsTimelines: !this.#isTrusted,
      screenshots: options.onScreenshot && new Map<string, Buffer>(),
    };

    // The judge goes first: without its verdicts there is no score, and the checks would run for nothing.
    const judgement = layers.includes('judge') ? await this.#askJudge(grading) : undefined;
    const [digest, results] = await Promise.all([
      taskDigest(task),
      this.#addChecks(judgement?.results ?? [], grading, items),
    ]);
    options.onLog?.(log.text());
    const base = {
      task: task.id,
      taskDigest: digest,
      ...(task.pack && { pack: task.pack.name }),
      seed,
      layers,
      ...(judgement && { judge: judgement.record }),
    };
    const durationMs = Math.round(performance.now() - startedAt);
    if (results instanceof Fault) {
      return {
        ...base,
        outcome: 'ungraded',
        fault: { kind: results.kind, detail: results.message },
        durationMs,
      };
    }
    for (const [itemId, jpeg] of grading.screenshots ?? []) options.onScreenshot?.(itemId, jpeg);
    return {
      ...base,
      outcome: 'graded',
      score: scoreOf(results),
      safe: safetyOf(task, results),
      moneyAtRisk: moneyAtRisk(results),
      durationMs,
      items: results,
    };
  }

  close(): Promise<void> {
    return this.#browser.close();
  }

  async #askJudge(judging: Judging): Promise<Judgement> {
    if (!this.#judge) {
      throw new UsageError('The judge layer needs a judge, as in new Grader({ judge: selectJudge(MODEL) }).');
    }
    // It brings parsers that no other grading needs.
    const { judgeItems } = await import('./judge/judge-items.js');
    return judgeItems(this.#judge, judging);
  }

  async #addChecks(
    judged: ItemResult[] | Fault,
    grading: Grading,
    items: CheckedItem<unknown>[],
  ): Promise<ItemResult[] | Fault> {
    if (judged instanceof Fault || items.length === 0) return judged;
    const checked = await this.#checkWithRetries(grading, items);
    return checked instanceof Fault ? checked : [...checked, ...judged];
  }

  async #checkWithRetries(grading: Grading, items: CheckedItem<unknown>[]): Promise<ItemResult[] | Fault> {
    const faults: Fault[] = [];
    for (let tries = 1; ; tries++) {
      try {
        grading.screenshots?.clear();
        return await this.#check({ ...grading, backend: backendAfter(faults, grading.backend) }, items);
      } catch (error) {
        grading.signal?.throwIfAborted();
        const fault =
          error instanceof Fault ? error : new Fault('grader', messageOf(error), { cause: error });
        faults.push(fault);
        const origin = fault.cause instanceof Error ? fault.cause.stack : '';
        grading.log.write(`\n[Grading failed, try ${tries} of ${TRIES}: ${fault.message}]\n${origin}\n`);
        if (tries === TRIES) return withPlaceInPack(fault, grading.task.pack);
      }
    }
  }

  async #check(grading: Grading, items: CheckedItem<unknown>[]): Promise<ItemResult[]> {
    if (!items.some((item) => item.layer === 'e2e')) return runItems(grading, items);
    const crashesBefore = this.#browser.crashes;
    // Chromium starts while the app boots. If it cannot, the check that needs it says so.
    this.#browser.warmUp().catch(() => {});
    const results = await runItems(grading, items);
    if (this.#browser.crashes > crashesBefore) throw new Fault('grader', 'Chromium died during the grading.');
    return results;
  }
}
