import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { addUsd } from '../agents/usage.js';
import { readAgentRecord, readResult } from './folder-reader.js';
import type { Spend } from './records.js';
import { readAttemptJson } from './run-files.js';
import { spendSchema } from './schemas.js';

const SPEND_FILE = 'spend.json';

const logSchema = z.object({
  /** What counts against the run's budget: every try and every judging, with estimates for unmetered calls. */
  countedUsd: z.number(),
  /** By the tries that did not finish. */
  lost: spendSchema.optional(),
  /** By the newest try. */
  working: spendSchema.optional(),
});

/** An attempt's spend.json. It is written after every model call, so that not even a killed try was free. */
export class SpendLog {
  readonly #path: string;
  readonly #log: z.infer<typeof logSchema>;
  #currentTry: (() => Spend) | undefined;

  constructor(directory: string, attemptId: string) {
    this.#path = join(directory, 'attempts', attemptId, SPEND_FILE);
    const logged = logSchema.safeParse(readAttemptJson(directory, attemptId, SPEND_FILE)).data;
    // An older run has no log, and neither has an attempt from another machine.
    const result = readResult(directory, attemptId);
    const work = readAgentRecord(directory, attemptId);
    const knownUsd = [work, result?.lostSpend, result?.judge].map((spend) => spend?.costUsd ?? 0);
    this.#log = {
      countedUsd: Math.max(
        logged?.countedUsd ?? 0,
        knownUsd.reduce((total, usd) => addUsd(total, usd)),
      ),
      lost: logged?.lost ?? result?.lostSpend,
    };
    if (logged?.working && !work) this.#addLost(logged.working);
  }

  get countedUsd(): number {
    return this.#log.countedUsd;
  }

  get lost(): Spend | undefined {
    return this.#log.lost;
  }

  beginTry(spendSoFar: () => Spend): void {
    this.#currentTry = spendSoFar;
  }

  loseTry(): void {
    if (this.#currentTry) this.#addLost(this.#currentTry());
    this.#currentTry = undefined;
    if (this.#log.lost) this.#save();
  }

  /** For a try that was made elsewhere. */
  lose(spend: Spend): void {
    this.#addLost(spend);
    this.#save();
  }

  count(countedUsd: number): void {
    this.#log.countedUsd = addUsd(this.#log.countedUsd, countedUsd);
    // A call is charged just before its transcript has it.
    queueMicrotask(() => this.#save());
  }

  #addLost(spend: Spend): void {
    if (wasSpent(spend)) this.#log.lost = this.#log.lost ? addSpend(this.#log.lost, spend) : spend;
  }

  #save(): void {
    const temporary = `${this.#path}.${process.pid}`;
    try {
      mkdirSync(dirname(this.#path), { recursive: true });
      writeFileSync(
        temporary,
        `${JSON.stringify({ ...this.#log, working: this.#currentTry?.() }, null, 2)}\n`,
      );
      renameSync(temporary, this.#path);
    } catch {
      // This must not end paid work. A disk that stays full is reported when the work is stored.
    }
  }
}

/** What earlier processes have spent of a run's budget. */
export function spentSoFar(directory: string, attempts: readonly { id: string }[]): number {
  return attempts.reduce((total, { id }) => addUsd(total, new SpendLog(directory, id).countedUsd), 0);
}

export function wasSpent({ usage, unmetered }: Spend): boolean {
  return usage !== null || unmetered === true;
}

function addSpend(first: Spend, second: Spend): Spend {
  if (first.unmetered && second.unmetered) return first;
  const usage = {
    inputTokens: (first.usage?.inputTokens ?? 0) + (second.usage?.inputTokens ?? 0),
    outputTokens: (first.usage?.outputTokens ?? 0) + (second.usage?.outputTokens ?? 0),
  };
  if (first.costUsd === undefined || second.costUsd === undefined) return { usage };
  return { usage, costUsd: addUsd(first.costUsd, second.costUsd) };
}
