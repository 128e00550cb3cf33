import pLimit from 'p-limit';
import { CheckFailure, NoEvidence } from '../contract/check.js';
import type { ItemResult } from '../contract/grade.js';
import type { CheckedItem } from '../contract/task.js';
import { Random } from '../support/random.js';
import { ItemRun } from './item-run.js';
import { type Grading, Stage } from './stage.js';

/** For a grading that stops at a miss. Checks are never cut short, so the fewer in progress, the less is wasted. */
const ITEMS_TRIED_AT_ONCE = 4;

/**
 * Runs the shared items together on one boot, then the exclusive ones in turn. If the app dies while many items
 * are in progress, there is no telling which one killed it, so they all run again one at a time.
 */
export async function runItems(
  grading: Grading,
  items: readonly CheckedItem<unknown>[],
): Promise<ItemResult[]> {
  const { task, signal } = grading;
  const runs = new Map<CheckedItem<unknown>, ItemRun>();
  let stage = new Stage(grading);
  let runsOnStage: ItemRun[] = [];

  const isDecided = (): boolean => grading.stopsAtMiss && [...runs.values()].some((run) => run.isMissed);

  async function check(item: CheckedItem<unknown>): Promise<void> {
    if (isDecided()) return;
    const run = new ItemRun(item, stage, new Random(grading.seed, item.id));
    runs.set(item, run);
    runsOnStage.push(run);
    await run.check();
  }

  async function recheck(): Promise<void> {
    const waiting = runsOnStage.filter((run) => run.awaitsRecheck);
    if (waiting.length === 0) return;
    await stage.withWorld((world) => task.settleWorld?.(world)).catch(ignoreVerdict);
    await Promise.all(waiting.map((run) => run.recheck()));
  }

  /** Closing a stage closes its pages. */
  async function awaitScreenshots(): Promise<void> {
    await Promise.all(runsOnStage.map((run) => run.camera.picture()));
  }

  async function replaceStage(): Promise<void> {
    await awaitScreenshots();
    await stage.close();
    stage.assertSound();
    signal?.throwIfAborted();
    stage = new Stage(grading);
    runsOnStage = [];
  }

  const isBroken = async (): Promise<boolean> =>
    (await stage.withWorld((world) => task.isWorldBroken?.(world))) ?? false;

  async function runAll(): Promise<void> {
    const shared = items.filter((item) => !item.exclusive);
    await pLimit(grading.stopsAtMiss ? ITEMS_TRIED_AT_ONCE : Infinity).map(shared, check);
    // Before any restart, which could wipe out work that was only queued in memory.
    await recheck();
    const inTurn = items.filter((item) => item.exclusive);
    if (await isBroken()) {
      grading.log.write('\n[The app died or hung. Its checks now run again, one at a time.]\n');
      inTurn.unshift(...runsOnStage.filter((run) => run.usedWorld).map((run) => run.item));
      for (const item of inTurn) runs.delete(item);
      await replaceStage();
    }
    for (const item of inTurn) {
      signal?.throwIfAborted();
      if (isDecided()) return;
      await check(item);
      if (!(await isBroken())) continue;
      runs.get(item)?.blameForBreakdown();
      await recheck();
      await replaceStage();
    }
    if (inTurn.length > 0) await recheck();
  }

  try {
    await untilAborted(runAll().then(awaitScreenshots), signal);
  } finally {
    await stage.close();
  }
  stage.assertSound();
  for (const [item, run] of runs) {
    const jpeg = await run.camera.picture();
    if (jpeg) grading.screenshots?.set(item.id, jpeg);
  }
  return items.flatMap((item) => runs.get(item)?.result() ?? []);
}

/** An app that cannot settle is judged by the items that need it to, and is no fault of the grader. */
function ignoreVerdict(error: unknown): void {
  if (!(error instanceof CheckFailure || error instanceof NoEvidence)) throw error;
}

export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
