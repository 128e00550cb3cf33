// The program that a trial's sandbox runs, and the only place where a draft runs before it is accepted.
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import type { Check } from '../../contract/check.js';
import type { CheckedItem, Task } from '../../contract/task.js';
import { GradingBrowser } from '../../grade/browser.js';
import { withPlaceInPack } from '../../grade/pack-place.js';
import { runItems } from '../../grade/run-items.js';
import { loadPack } from '../../packs/load.js';
import { CappedOutput } from '../../sandbox/capped-output.js';
import { unsandboxed } from '../../sandbox/unsandboxed.js';
import { Fault, messageOf } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import { evaluateDraft } from '../item.js';
import { encodeReport, type Order, type Report, type Round } from './protocol.js';
import { objectionTo } from './verdict.js';

const MAX_DETAIL_LENGTH = 2000;

const browser = new GradingBrowser();

/** Stands in for a draft when the task is tried alone, so that a task with no check is booted too. */
const BOOT: CheckedItem<unknown> = {
  id: '(the app starts)',
  title: 'The app starts.',
  requirement: '',
  layer: 'integration',
  dimension: 'behaviour',
  severity: 'minor',
  async check(check) {
    await check.world();
    check.expect(true, { expected: 'the app to start', happened: 'it started' });
  },
};

function send(report: Report): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write(encodeReport(report), resolve));
}

function failure(kind: Exclude<Report['kind'], 'graded'>, error: unknown): Report {
  return { kind, detail: clip(messageOf(error), MAX_DETAIL_LENGTH) };
}

async function play(
  round: Round,
  task: Task,
  drafted: CheckedItem<unknown>,
  stack: string | undefined,
): Promise<Report> {
  const seen = { readTheSource: false, appDied: false };
  const watched = (check: Check<unknown>): Check<unknown> =>
    new Proxy(check, {
      get(target, name) {
        if (name === 'files') seen.readTheSource = true;
        const value = Reflect.get(target, name);
        return typeof value === 'function' ? value.bind(target) : value;
      },
    });
  const isBeside = ({ id }: { id: string }): boolean =>
    round.beside === 'all' || (round.beside === 'the happy path' && id === task.happyPath);
  const items = [
    ...task.items.filter((item) => item.layer !== 'judge').filter(isBeside),
    { ...drafted, check: (check: Check<unknown>) => drafted.check(watched(check)) },
  ];
  const isWorldBroken = async (world: unknown): Promise<boolean> => {
    const isBroken = (await task.isWorldBroken?.(world)) ?? false;
    seen.appDied ||= isBroken;
    return isBroken;
  };
  const grading = {
    task: { ...task, isWorldBroken },
    files: round.files,
    seed: round.seed,
    isTrusted: true,
    // Sandboxes do not nest. The app shares this one.
    backend: unsandboxed,
    browser,
    stack,
    log: new CappedOutput(MAX_DETAIL_LENGTH),
    signal: undefined,
    stopsAtMiss: false,
    keepsTimelines: false,
    screenshots: undefined,
  };
  try {
    return { kind: 'graded', items: await runItems(grading, items), ...seen };
  } catch (error) {
    return failure('threw', error instanceof Fault ? withPlaceInPack(error, task.pack) : error);
  }
}

async function carryOut({ entryFile, taskId, stack, draft, rounds }: Order): Promise<unknown> {
  let task: Task | undefined;
  let drafted = BOOT;
  try {
    task = (await loadPack(entryFile)).tasks.find(({ id }) => id === taskId);
    if (!task) throw new Error(`The pack has no task ${taskId}.`);
    if (draft) drafted = await evaluateDraft(draft.text, draft.definition, task);
  } catch (error) {
    return send(failure(task ? 'draft-did-not-load' : 'pack-did-not-load', error));
  }
  for (const round of rounds) {
    const report = await play(round, task, drafted, stack);
    await send(report);
    if (objectionTo(drafted.id, round, report)) break;
  }
  return undefined;
}

process.on('uncaughtException', (error) => void send(failure('threw', error)).then(() => process.exit(1)));
// Without a timer, Node.js would end a check that waits for nothing as if it were done.
setInterval(() => {}, 60_000);
await carryOut(deserialize(readFileSync(process.argv[2] ?? '')));
process.exit(0);
