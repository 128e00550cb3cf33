import { itemOf } from '../../authoring/define-task.js';
import { applyEdits, type FileTree } from '../../contract/files.js';
import type { Task } from '../../contract/task.js';
import { patchBetween } from '../../grade/patch.js';
import { exposureOf, hiddenMaterialIn } from '../../grade/verify/leaks.js';
import { Fault, messageOf, UsageError } from '../../support/errors.js';
import { packageVersion } from '../../support/paths.js';
import { type DraftText, definitionOf, digestOf, mutantIdOf, textDigest } from '../draft.js';
import type { DraftableTask } from '../draftable.js';
import { inspectCheck } from '../inspect.js';
import { readPackFiles } from '../pack-files.js';
import type { Definition, Observation, Rejection, Trial } from '../record.js';
import { isTaken, isWellNamed, MAX_DRAFT_KIB } from '../store.js';
import { visible } from '../visible.js';
import { type Hearing, hear, type TrialSettings } from './enclosure.js';
import type { Report, Round } from './protocol.js';
import { objectionTo, told } from './verdict.js';

/** Those of `verify`. On each the draft meets the reference and then its mutant, so counting its runs tells it nothing. */
const SEEDS = [0, 1, 2];
const SEED_IN_COMPANY = 2;
/** A short limit is meant for drafts that hang, and says nothing against the task. */
const LEAST_REHEARSAL_MS = 300_000;

/** Tries drafts of one task, each in a sandbox of its own. */
export class TrialBench {
  readonly #task: DraftableTask;
  readonly #settings: TrialSettings;
  #rehearsed: string | undefined;

  constructor(task: DraftableTask, settings: TrialSettings) {
    this.#task = task;
    this.#settings = settings;
  }

  /** Changes when evidence for this draft goes stale. */
  async subjectOf(draft: DraftText): Promise<string> {
    return subjectOf(draft, this.#task, await readPackFiles(this.#task));
  }

  /** Shows that the task works in the sandbox with no draft, so that what goes wrong with one is the draft's doing. */
  async rehearse(): Promise<FileTree> {
    const task = this.#task;
    const packFiles = await readPackFiles(this.#task);
    const digest = treeDigest(packFiles);
    if (this.#rehearsed === digest) return packFiles;
    const rounds = [await roundInCompany(task)];
    const timeoutMs = Math.max(this.#settings.timeoutMs, LEAST_REHEARSAL_MS);
    const problem = problemIn(await hear(task, packFiles, { rounds }, { ...this.#settings, timeoutMs }));
    if (problem) {
      throw new UsageError(
        `${task.id} does not work in the sandbox where drafts are tried. ${visible(problem)}\n` +
          "Check that `paygym verify` passes its reference. The sandbox has the pack's folder without its .env " +
          'files, no network and none of your environment variables.',
      );
    }
    this.#rehearsed = digest;
    return packFiles;
  }

  async try(draft: DraftText): Promise<Trial> {
    const task = this.#task;
    const refused = async (rejection: Rejection): Promise<Trial> => ({
      subject: await this.subjectOf(draft),
      observations: [],
      rejection,
    });
    const definition = definitionOf(draft);
    if (definition instanceof Error) return refused({ kind: 'malformed', detail: definition.message });
    const flaw =
      malformation(draft, definition, task) ??
      inspectCheck(draft) ??
      (await giveaway(draft, definition, task));
    if (flaw) return refused(flaw);
    const rounds = await roundsFor(definition, task);
    if (!Array.isArray(rounds)) return refused(rounds);

    const packFiles = await this.rehearse();
    const { id, folder, check } = draft;
    const text = { id, folder, check, definition: draft.definition };
    const hearing = await hear(task, packFiles, { draft: { text, definition }, rounds }, this.#settings);
    return { subject: subjectOf(draft, task, packFiles), ...this.#judge(id, rounds, hearing) };
  }

  #judge(draftId: string, rounds: readonly Round[], hearing: Hearing): Omit<Trial, 'subject'> {
    const observations: Observation[] = [];
    for (const [index, round] of rounds.entries()) {
      const report = hearing.reports[index];
      if (!report) return { observations, rejection: this.#cutShort(round, hearing) };
      if (report.kind === 'pack-did-not-load') throw new Fault('sandbox', visible(report.detail));
      observations.push(...observationsIn(report, round, draftId));
      const rejection = objectionTo(draftId, round, report);
      if (rejection) return { observations, rejection };
    }
    return { observations };
  }

  #cutShort({ solution, seed }: Round, { timedOut, ending }: Hearing): Rejection {
    const where = `on the ${solution} with seed ${seed}`;
    if (!timedOut) return { kind: 'throws', detail: `The trial ended ${where}: ${ending}` };
    const seconds = this.#settings.timeoutMs / 1000;
    return { kind: 'hangs', detail: `The trial's ${seconds} seconds ran out ${where}.` };
  }
}

/** The mutant as a diff of the reference. Throws when it does not apply. */
export async function mutantDiff({ mutant }: Definition, task: Task): Promise<string> {
  const reference = await task.reference(0);
  return patchBetween(reference, applyEdits(reference, mutant.edits));
}

function treeDigest(files: FileTree): string {
  return digestOf([...files].map(([path, { data }]) => [path, digestOf(data.toString('base64'))]));
}

function subjectOf(draft: DraftText, task: Task, packFiles: FileTree): string {
  return digestOf(task.id, draft.id, textDigest(draft), treeDigest(packFiles), packageVersion);
}

function malformation(draft: DraftText, definition: Definition, task: Task): Rejection | undefined {
  const malformed = (detail: string): Rejection => ({ kind: 'malformed', detail });
  if ([draft.check, draft.definition].some((text) => Buffer.byteLength(text) > MAX_DRAFT_KIB * 1024)) {
    return malformed(`The check and the mutant can each be at most ${MAX_DRAFT_KIB} KiB.`);
  }
  if (!task.requirements.some(({ id }) => id === definition.requirement)) {
    return malformed(`The rubric has no requirement "${definition.requirement}".`);
  }
  if (!isWellNamed(draft.id)) {
    return malformed(
      "Its folder's name is its item's id. Rename it, with only letters, digits and any of _ . -",
    );
  }
  return isTaken(task, draft.id) ? malformed(`The task has an item "${draft.id}" already.`) : undefined;
}

/** `verify` takes a check's title, or a mutant's bug, in a file of the solver's for a leak. */
async function giveaway(
  { id }: DraftText,
  definition: Definition,
  task: Task,
): Promise<Rejection | undefined> {
  const { requirement, title, layer, mutant } = definition;
  const item = itemOf({ id, requirement, title, layer, check: () => {} }, task.requirements);
  const alone = { ...task, items: [item], mutants: [{ id: mutantIdOf(id), ...mutant, caughtBy: [id] }] };
  const exposure = await exposureOf(task, 0);
  const known = hiddenMaterialIn(exposure, { ...task, items: [], mutants: [] });
  const leak = hiddenMaterialIn(exposure, alone).find((found) => !known.includes(found));
  if (leak === undefined) return undefined;
  const detail = `\`paygym verify\` would say that ${leak}. Word the title and the bug as no file of the solver's does.`;
  return { kind: 'malformed', detail };
}

async function roundInCompany(task: Task): Promise<Round> {
  return {
    solution: 'reference',
    seed: SEED_IN_COMPANY,
    files: await task.reference(SEED_IN_COMPANY),
    beside: 'all',
  };
}

async function roundsFor({ mutant }: Definition, task: Task): Promise<Round[] | Rejection> {
  const rounds: Round[] = [];
  for (const seed of SEEDS) {
    const reference = await task.reference(seed);
    let mutated: FileTree;
    try {
      mutated = applyEdits(reference, mutant.edits);
    } catch (error) {
      return { kind: 'mutant-does-not-apply', detail: messageOf(error) };
    }
    if (patchBetween(reference, mutated) === '') {
      return { kind: 'mutant-does-not-apply', detail: 'Its edits change nothing.' };
    }
    rounds.push(
      { solution: 'reference', seed, files: reference, beside: seed === SEED_IN_COMPANY ? 'all' : 'none' },
      { solution: 'mutant', seed, files: mutated, beside: 'the happy path' },
    );
  }
  for (const seed of SEEDS) {
    rounds.push({ solution: 'starter', seed, files: await task.starter(seed), beside: 'none' });
  }
  return rounds;
}

function observationsIn(report: Report, { solution, seed }: Round, draftId: string): Observation[] {
  if (report.kind !== 'graded') return [];
  const beside = report.items
    .filter(({ id, status }) => id !== draftId && status === 'pass')
    .map(({ id }) => id);
  return report.items
    .filter(({ id }) => id === draftId)
    .map(({ status, evidence }) => ({ solution, seed, status, ...evidence, beside }));
}

function problemIn({ reports: [report], timedOut, ending }: Hearing): string | undefined {
  if (!report)
    return timedOut ? 'It was not over in time; --trial-seconds gives it more.' : `It ended: ${ending}`;
  if (report.kind !== 'graded') return report.detail;
  const missed = report.items.find(({ status }) => status !== 'pass');
  if (missed) return `Its reference does not pass "${missed.id}". ${told(missed)}`;
  return report.appDied ? 'Its reference died or hung.' : undefined;
}
