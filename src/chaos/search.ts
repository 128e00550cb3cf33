import type { ChaosGap, ChaosHistory, ChaosModel } from '../contract/chaos.js';
import type { FileTree } from '../contract/files.js';
import type { Task } from '../contract/task.js';
import { GradingBrowser } from '../grade/browser.js';
import { sandboxBackend } from '../sandbox/backends.js';
import { CappedOutput } from '../sandbox/capped-output.js';
import { defaultSandbox } from '../sandbox/default-kind.js';
import type { SandboxBackend, SandboxKind } from '../sandbox/sandbox.js';
import { prepareStack } from '../sandbox/stacks.js';
import { UsageError } from '../support/errors.js';
import { generateHistory } from './generate.js';
import { countStories, isShared } from './history.js';
import { clearestViolation, describeFinding, investigate, type Laboratory } from './investigate.js';
import { readHistory, writeHistory } from './notation.js';
import { type Played, Player } from './player.js';
import type { ChaosResult } from './result.js';

export interface ChaosOptions {
  /** The first history's seed. Default 0. */
  seed?: number | undefined;
  /** The most histories to play. */
  seeds?: number | undefined;
  /** No history after the first starts later than this. Default: a minute, unless `seeds` is given. */
  timeMs?: number | undefined;
  /** A finding's `replay`, to play in place of a search. */
  replay?: string | undefined;
  sandbox?: SandboxKind | undefined;
  /** As for a `Grader`. */
  backend?: SandboxBackend | undefined;
  isTrusted?: boolean | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((message: string) => void) | undefined;
  /** Receives what the app printed, capped, once the search is over. */
  onLog?: ((log: string) => void) | undefined;
}

const DEFAULT_TIME_MS = 60_000;
const MAX_ABANDONED_IN_A_ROW = 3;
const NOTHING_APPLIED = 'None of its steps applied.';
const MAX_LOG_BYTES = 1024 * 1024;

export async function chaosModelOf(task: Task): Promise<ChaosModel> {
  if (task.chaos) return task.chaos();
  throw new UsageError(`${task.id} has no chaos model. The advanced integration tasks have one.`);
}

/** Plays seeded histories until one breaks an invariant, and shrinks that. It stops at the first finding. */
export async function searchChaos(
  task: Task,
  files: FileTree,
  options: ChaosOptions = {},
): Promise<ChaosResult> {
  const model = await chaosModelOf(task);
  const replayed = options.replay === undefined ? undefined : readHistory(options.replay, model.moves);
  const sandbox = options.sandbox ?? (await defaultSandbox());
  const grading = {
    task,
    files,
    seed: 0,
    isTrusted: options.isTrusted ?? false,
    backend: options.backend ?? sandboxBackend(sandbox),
    browser: new GradingBrowser(),
    stack: task.stack && (await prepareStack(task.stack, { sandbox })),
    log: new CappedOutput(MAX_LOG_BYTES),
    signal: options.signal,
    stopsAtMiss: false,
    keepsTimelines: false,
    screenshots: undefined,
  };
  const player = new Player(grading, model);
  const search = new Search(task, model, options);
  try {
    const survey = await player.survey();
    if ('reason' in survey) return search.end({ outcome: 'no-evidence', reason: survey.reason });
    const laboratory = { model, player, survey };
    return await (replayed ? search.replay(laboratory, replayed) : search.run(laboratory));
  } finally {
    await player.close().finally(() => grading.browser.close());
    options.onLog?.(grading.log.text());
  }
}

function isIdle({ told }: Played): boolean {
  return [...told.keys()].every(isShared);
}

type Ending = Pick<ChaosResult, 'outcome' | 'finding' | 'reason' | 'skipped'> & { searchMs?: number };

/** One search, and its count of what has been tried. */
class Search {
  readonly #task: Task;
  readonly #model: ChaosModel;
  readonly #options: ChaosOptions;
  readonly #startedAt = performance.now();
  readonly #tried: ChaosResult['tried'] = { histories: 0, stories: 0, steps: 0, stepsByMove: {} };
  readonly #inconclusive: ChaosResult['inconclusive'] = [];
  #notRun: readonly ChaosGap[] = [];

  constructor(task: Task, model: ChaosModel, options: ChaosOptions) {
    this.#task = task;
    this.#model = model;
    this.#options = options;
  }

  async run(laboratory: Laboratory): Promise<ChaosResult> {
    const { player, survey } = laboratory;
    const { seed: firstSeed = 0, seeds = Infinity, onProgress } = this.#options;
    const timeMs = this.#options.timeMs ?? (seeds === Infinity ? DEFAULT_TIME_MS : Infinity);
    this.#notRun = survey.notRun;
    const moves = this.#model.moves.filter(({ name }) => !this.#gap('move', name));
    let abandonedInARow = 0;
    let begun = 0;
    for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
      if (seed > firstSeed && this.#elapsedMs >= timeMs) break;
      const history = generateHistory(moves, seed, this.#model.sharedSteps);
      begun += 1;
      const played = await player.play(history, survey, false);
      if ('reason' in played) {
        this.#inconclusive.push({ seed, reason: played.reason });
        if (++abandonedInARow === MAX_ABANDONED_IN_A_ROW) break;
        continue;
      }
      abandonedInARow = 0;
      this.#count(history, played);
      const suspected = clearestViolation(played);
      if (!suspected && isIdle(played)) this.#inconclusive.push({ seed, reason: NOTHING_APPLIED });
      if (!suspected) continue;

      const searchMs = this.#elapsedMs;
      onProgress?.(`Seed ${seed} went wrong. Shrinking it…`);
      const finding = await investigate(laboratory, history, played);
      if (finding) return this.end({ outcome: 'found', finding: { ...finding, seed }, searchMs });
      const reason = `It seemed to break "${suspected.invariant}", but not when it was replayed with more patience.`;
      this.#inconclusive.push({ seed, reason });
    }
    const isUsable = this.#tried.histories > 0 && abandonedInARow < MAX_ABANDONED_IN_A_ROW;
    const undecided = this.#inconclusive.length;
    if (isUsable && undecided <= begun / 2) return this.end({ outcome: 'nothing-found' });
    if (isUsable)
      return this.end({ outcome: 'no-evidence', reason: 'Most of the histories decided nothing.' });
    return this.end({
      outcome: 'no-evidence',
      reason: this.#inconclusive.at(-1)?.reason ?? 'No history was played.',
    });
  }

  async replay({ player, survey }: Laboratory, history: ChaosHistory): Promise<ChaosResult> {
    this.#notRun = survey.notRun;
    const gap = history.map(({ move }) => this.#gap('move', move)).find(Boolean);
    if (gap) throw new UsageError(`The step "${gap.id}" cannot be replayed on this app. ${gap.reason}`);
    const played = await player.play(history, survey, true);
    if ('reason' in played) return this.end({ outcome: 'no-evidence', reason: played.reason });
    this.#count(history, played);
    const violation = clearestViolation(played);
    if (!violation && isIdle(played)) return this.end({ outcome: 'no-evidence', reason: NOTHING_APPLIED });
    const unplayed = history.filter((step) => !played.told.has(step));
    const skipped = unplayed.map((step) => writeHistory([step], this.#model.moves));
    if (!violation) return this.end({ outcome: 'nothing-found', skipped });
    return this.end({ outcome: 'found', finding: describeFinding(this.#model, history, played, violation) });
  }

  end({ searchMs = this.#elapsedMs, ...ending }: Ending): ChaosResult {
    const { replay, seed = 0 } = this.#options;
    const checked = this.#model.invariants.filter(({ id }) => !this.#gap('invariant', id));
    return {
      task: this.#task.id,
      ...ending,
      ...(replay === undefined && { seed }),
      subject: this.#model.subject,
      tried: this.#tried,
      checked: ending.outcome === 'no-evidence' ? [] : checked,
      notRun: this.#notRun.filter(({ isMoot }) => !isMoot),
      inconclusive: this.#inconclusive,
      searchMs,
      durationMs: this.#elapsedMs,
    };
  }

  get #elapsedMs(): number {
    return Math.round(performance.now() - this.#startedAt);
  }

  #gap(kind: ChaosGap['kind'], id: string): ChaosGap | undefined {
    return this.#notRun.find((gap) => gap.kind === kind && gap.id === id);
  }

  #count(history: ChaosHistory, { told }: Played): void {
    const tried = this.#tried;
    tried.histories += 1;
    tried.stories += countStories(history);
    tried.steps += told.size;
    for (const { move } of told.keys()) tried.stepsByMove[move] = (tried.stepsByMove[move] ?? 0) + 1;
  }
}
