import { addUsd } from '../../agents/usage.js';
import { messageOf } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import { readAgentRecord } from '../folder-reader.js';
import type { RunFolderWriter } from '../folder-writer.js';
import type { AttemptResult, PlannedAttempt, RunManifest } from '../records.js';
import { spentSoFar } from '../spend-log.js';
import { DamagedSnapshot, hasFinishedWork } from '../stored-work.js';
import type { RunBoard } from './board.js';
import { openParcel, type Parcel, packParcel, type Stage } from './parcel.js';
import { storeParcel, ungradedResult } from './store.js';

const MAX_PROBLEM_LENGTH = 300;

/** Moves parcels between the server and the run's folder. Nothing leaves the server before it is on disk. */
export class Collector {
  readonly #board: RunBoard;
  readonly #folder: RunFolderWriter;
  readonly #manifest: RunManifest;
  /** Work stays on the server until its grade is stored, for whichever worker grades it. */
  readonly #workSeen = new Set<string>();
  #storedUsd: number;

  constructor(board: RunBoard, folder: RunFolderWriter, manifest: RunManifest) {
    this.#board = board;
    this.#folder = folder;
    this.#manifest = manifest;
    this.#storedUsd = spentSoFar(folder.directory, manifest.attempts);
  }

  /** What the results in the folder cost. */
  get storedUsd(): number {
    return this.#storedUsd;
  }

  /** Yields each new result. The caller takes its attempt out of `unfinished`, so that a second one is dropped. */
  async *collect(unfinished: ReadonlyMap<string, PlannedAttempt>): AsyncGenerator<AttemptResult> {
    for (const stage of ['grade', 'work'] as const) {
      for (const attemptId of await this.#board.attemptsWith(stage)) {
        const attempt = unfinished.get(attemptId);
        if (!attempt) await this.#board.settle(attemptId, this.#storedUsd);
        else if (stage === 'work') await this.#collectWork(attempt);
        else yield* await this.#collectGrade(attempt);
      }
    }
  }

  /** Sends the server the finished work that it lacks. Yields a result for each snapshot that is damaged. */
  async *returnWork(attempts: readonly PlannedAttempt[]): AsyncGenerator<AttemptResult> {
    const { directory } = this.#folder;
    const onServer = new Set(await this.#board.attemptsWith('work'));
    for (const attempt of attempts.filter(({ id }) => !onServer.has(id) && hasFinishedWork(directory, id))) {
      const label = { attemptId: attempt.id, tryId: '', countedUsd: 0 };
      try {
        await this.#board.send(
          'work',
          attempt.id,
          await packParcel(directory, 'work', label, this.#folder.redact),
        );
      } catch (error) {
        if (!(error instanceof DamagedSnapshot)) throw error;
        yield await this.#giveUp(attempt, error.message);
      }
    }
  }

  async #giveUp(attempt: PlannedAttempt, detail: string): Promise<AttemptResult> {
    const work = readAgentRecord(this.#folder.directory, attempt.id);
    const result = await this.#folder.saveGrade(ungradedResult(attempt, this.#manifest, detail, work), '');
    await this.#board.settle(attempt.id, this.#storedUsd);
    return result;
  }

  async #collectWork(attempt: PlannedAttempt): Promise<void> {
    if (this.#workSeen.has(attempt.id)) return;
    const parcel = await this.#fetch('work', attempt);
    if (parcel === undefined) return;
    if (parcel instanceof Error) return this.#board.discard('work', attempt.id);
    await storeParcel(this.#folder, parcel);
    this.#workSeen.add(attempt.id);
  }

  /** Empty when the server has lost the parcel since it was listed. Its worker then sends it again. */
  async #collectGrade(attempt: PlannedAttempt): Promise<AttemptResult[]> {
    const parcel = await this.#fetch('grade', attempt);
    if (parcel === undefined) return [];
    this.#workSeen.delete(attempt.id);
    if (parcel instanceof Error) {
      return [await this.#giveUp(attempt, `A worker's result was rejected: ${parcel.message}.`)];
    }
    const result = await storeParcel(this.#folder, parcel);
    this.#storedUsd = addUsd(this.#storedUsd, parcel.countedUsd);
    await this.#board.settle(attempt.id, this.#storedUsd, parcel.tryId);
    return result ? [result] : [];
  }

  async #fetch(stage: Stage, attempt: PlannedAttempt): Promise<Parcel | Error | undefined> {
    const packed = await this.#board.parcel(stage, attempt.id);
    if (!packed) return undefined;
    try {
      return await openParcel(packed, stage, attempt, this.#manifest);
    } catch (error) {
      return new Error(clip(messageOf(error), MAX_PROBLEM_LENGTH));
    }
  }
}
