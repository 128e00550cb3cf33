import type { ChaosHistory, ChaosModel, ChaosStep, ChaosSurvey, ChaosViolation } from '../contract/chaos.js';
import { CheckFailure, NoEvidence } from '../contract/check.js';
import { untilAborted } from '../grade/run-items.js';
import { type Grading, Stage } from '../grade/stage.js';
import { countStories, stretchesOf } from './history.js';

/** Every wait inside a history is shorter. This bounds an app that answers each request just in time. */
const HISTORY_TIMEOUT_MS = 180_000;

export interface Played {
  /** The steps that applied, with what happened in each, in the history's order. */
  told: Map<ChaosStep, string>;
  violations: ChaosViolation[];
}

/** The app never got far enough to be judged. */
export interface Abandoned {
  reason: string;
}

class ChaosStage extends Stage {
  readonly holdsCalls = true;
}

/** Plays histories one after another, on one boot for as long as that lasts. */
export class Player {
  readonly #grading: Grading;
  readonly #model: ChaosModel;
  #stage: Stage | undefined;

  constructor(grading: Grading, model: ChaosModel) {
    this.#grading = grading;
    this.#model = model;
  }

  survey(): Promise<ChaosSurvey | Abandoned> {
    return this.#withWorld((world) => this.#model.survey(world));
  }

  play(history: ChaosHistory, survey: ChaosSurvey, isPatient: boolean): Promise<Played | Abandoned> {
    return this.#withWorld(async (world) => {
      const stories = countStories(history);
      const play = await this.#model.begin(world, { stories, isPatient, survey });
      const texts = new Map<ChaosStep, string | undefined>();
      const takeInTurn = async (steps: readonly ChaosStep[]): Promise<void> => {
        for (const step of steps) texts.set(step, await play.take(step));
      };
      for (const { own, shared } of stretchesOf(history)) {
        const byStory = Array.from({ length: stories }, (_unused, story) =>
          own.filter((step) => step.story === story),
        );
        await Promise.all(byStory.map(takeInTurn));
        if (shared) await takeInTurn([shared]);
      }
      const told = history.flatMap((step) => {
        const text = texts.get(step);
        return text === undefined ? [] : [[step, text] as const];
      });
      return { told: new Map(told), violations: await play.healAndCheck() };
    });
  }

  /** Ends the boot. The next history gets a new one. */
  async close(): Promise<void> {
    const stage = this.#stage;
    this.#stage = undefined;
    await stage?.close();
    stage?.assertSound();
  }

  async #withWorld<T>(use: (world: unknown) => Promise<T>): Promise<T | Abandoned> {
    const { signal } = this.#grading;
    signal?.throwIfAborted();
    this.#stage ??= new ChaosStage(this.#grading);
    const booted = this.#stage.world();
    let timer: NodeJS.Timeout | undefined;
    const tooSlow = new Promise<never>((_resolve, reject) => {
      const error = new NoEvidence(`A history was not over after ${HISTORY_TIMEOUT_MS / 1000} seconds.`);
      timer = setTimeout(reject, HISTORY_TIMEOUT_MS, error);
    });
    try {
      const result = await untilAborted(Promise.race([booted.then(use), tooSlow]), signal);
      if (this.#model.isWorn(await booted)) await this.close();
      return result;
    } catch (error) {
      if (!(error instanceof CheckFailure || error instanceof NoEvidence)) throw error;
      await this.close();
      return { reason: error.message };
    } finally {
      clearTimeout(timer);
    }
  }
}
