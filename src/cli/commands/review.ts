import { Command } from 'commander';
import type { Task } from '../../contract/task.js';
import { type Draft, needsReview } from '../../drafts/draft.js';
import { draftable, prepareTrials } from '../../drafts/draftable.js';
import { type ListedDraft, listed } from '../../drafts/review/listing.js';
import { type Decision, reviewDraft } from '../../drafts/review/session.js';
import { readDrafts } from '../../drafts/store.js';
import { TrialBench } from '../../drafts/trial/trial.js';
import { visibleLine } from '../../drafts/visible.js';
import { UsageError } from '../../support/errors.js';
import { interruptSignal } from '../interrupt.js';
import { announce, columns, print, printJson } from '../output.js';
import { chooseTasks, type PackFlags, withPackFlags } from '../tasks.js';
import { reviewerName, terminalReviewer } from '../terminal-reviewer.js';
import { type TrialFlags, trialSecondsOption } from '../trial-flags.js';

interface Options extends PackFlags, TrialFlags {
  as?: string;
  list?: boolean;
  json?: boolean;
}

export const command: Command = withPackFlags(new Command('review'))
  .argument('[task]', "an id, a prefix or a glob (default: all of the packs')")
  .option('--as <name>', "the reviewer's name, for the record (default: git's user.name)")
  .addOption(trialSecondsOption())
  .option('--list', 'list every draft, and review none')
  .option('--json', 'list every draft as JSON')
  .action(async (selector: string | undefined, options: Options) => {
    const chosen = await chooseTasks(selector === undefined ? [] : [selector], options);
    const tasks = chosen.filter(({ pack }) => pack);
    if (tasks.length === 0) {
      throw new UsageError(
        "paygym's own tasks take no drafts. Name a pack of yours with --pack, or run this in its folder.",
      );
    }
    const isTerminal = process.stdin.isTTY && process.stdout.isTTY;
    if (isTerminal && !options.list && !options.json) return review(tasks, options);
    const drafts = tasks.flatMap((task) => readDrafts(task).drafts.map((draft) => listed(draft, task)));
    if (options.json) return printJson(drafts);
    if (drafts.length === 0)
      return announce('There is no draft to list. `paygym draft TASK -m MODEL` writes some.');
    print(columns([['TASK', 'DRAFT', 'STATE', 'DRAFTED BY', 'REVIEWED BY'], ...drafts.map(rowOf)]));
    if (!isTerminal && !options.list) announce('To accept or reject a draft, run this in a terminal.');
  });

function rowOf({ task, id, state, draftedBy, edited, review }: ListedDraft): string[] {
  const reviewer = review && review.decision === state ? `${review.by}, ${review.at}` : '';
  return [task, id, edited ? `${state}, edited` : state, draftedBy, reviewer].map(visibleLine);
}

async function review(tasks: readonly Task[], options: Options): Promise<void> {
  const waitingIn = (task: Task): Draft[] =>
    readDrafts(task).drafts.filter((draft) => needsReview(draft, task));
  const withWork = tasks.filter((task) => waitingIn(task).length > 0).map(draftable);
  if (withWork.length === 0) return print('No draft waits for review. --list shows the others.');
  const signal = interruptSignal();
  const decisions: Decision[] = [];
  for (const task of withWork) {
    if (decisions.includes('quit')) break;
    const reviewer = terminalReviewer(await reviewerName(options.as, task.folder), signal);
    await prepareTrials(task, announce);
    const bench = new TrialBench(task, { timeoutMs: options.trialSeconds * 1000, signal });
    for (const { folder } of waitingIn(task)) {
      if (!decisions.includes('quit')) decisions.push(await reviewDraft(folder, task, bench, reviewer));
    }
  }
  const count = (wanted: Decision): number => decisions.filter((decision) => decision === wanted).length;
  const left = withWork.flatMap(waitingIn).length;
  print(`\n${count('accepted')} accepted, ${count('rejected')} rejected, ${left} waiting.`);
  if (count('accepted') > 0) print('Run `paygym verify`, and commit the drafts folder.');
}
