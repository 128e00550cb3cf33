import type { Agent } from '../agents/agent.js';
import type { Account } from '../agents/meter.js';
import { assertPriced, type PriceOverrides } from '../agents/prices.js';
import { addUsd } from '../agents/usage.js';
import { Fault } from '../support/errors.js';
import { plural } from '../support/text.js';
import type { ReadRun } from './outline.js';
import type { RunSettings } from './records.js';

/** What all the attempts of a run have spent, and may spend. */
export class RunBudget {
  readonly #limitUsd: number;
  readonly #prices: PriceOverrides | undefined;
  #spentUsd: number;

  constructor(limitUsd: number | undefined, prices: PriceOverrides | undefined, spentUsd = 0) {
    this.#spentUsd = spentUsd;
    this.#limitUsd = limitUsd ?? Number.POSITIVE_INFINITY;
    this.#prices = prices;
  }

  isSpent(): boolean {
    return this.#spentUsd >= this.#limitUsd;
  }

  /** One attempt's access to the budget. */
  account(onSpent: (costUsd: number | undefined) => void): Account {
    return {
      prices: this.#prices,
      charge: (costUsd, countedUsd) => {
        this.#spentUsd = addUsd(this.#spentUsd, countedUsd);
        onSpent(costUsd);
      },
      assertFunds: () => {
        if (!this.isSpent()) return;
        throw new Fault(
          'budget',
          `The run's budget of $${this.#limitUsd} ran out before the agent finished.`,
        );
      },
    };
  }
}

/** Throws a `UsageError` when a limit on cost is set and a model that it covers has no price. */
export async function assertCostsKnown(
  agents: readonly Agent[],
  { limits, maxRunCostUsd, judge }: RunSettings,
  prices: PriceOverrides | undefined,
): Promise<void> {
  if (limits.costUsd === undefined && maxRunCostUsd === undefined) return;
  const models = agents.flatMap(({ model }) => model ?? []);
  const paysJudge = maxRunCostUsd !== undefined && judge && !judge.model.startsWith('folder:');
  await assertPriced(paysJudge ? [...models, judge.model] : models, prices);
}

/** For a run that was not interrupted: what its budget left undone, if anything. */
export function describeShortfall({ manifest, results }: ReadRun): string | undefined {
  const unstarted = manifest.attempts.length - results.length;
  const cut = results.filter((result) => result.outcome === 'ungraded' && result.fault.kind === 'budget');
  if (manifest.settings.maxRunCostUsd === undefined || unstarted + cut.length === 0) return undefined;
  return (
    `The run's budget of $${manifest.settings.maxRunCostUsd} is spent. It cut ${plural(cut.length, 'attempt')} short, ` +
    `and ${unstarted} did not start. None of these is graded. Resume with a higher --max-run-cost to run them all.`
  );
}
