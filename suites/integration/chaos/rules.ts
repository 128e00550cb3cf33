// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Invariants that judge the facts of one story.
import type { ChaosInvariant, ChaosViolation, Loss } from 'paygym';
import type { LossLabel } from '../scenarios/steps/purchase.js';

export interface Breach {
  loss?: [LossLabel, number];
  /** What the books and the ledger do not show. */
  detail?: string;
}

export interface Rule<Facts> extends ChaosInvariant {
  expected: string;
  isFinal?: true;
  breachIn(facts: Facts): Breach | false;
}

export interface Evidence<Facts> {
  facts: Facts;
  /** The books and the ledger, in words. */
  summary: string;
  currency: string;
}

export function invariantsOf(rules: readonly ChaosInvariant[]): ChaosInvariant[] {
  return rules.map(({ id, title, fix }) => ({ id, title, fix }));
}

/** The first thing that is wrong with each story, final harm first. With only one, a replay names the same as the search. */
export async function violationsIn<Facts>(
  stories: readonly { evidence(): Promise<Evidence<Facts>> }[],
  rules: readonly Rule<Facts>[],
): Promise<ChaosViolation[]> {
  const ordered = [...rules.filter(({ isFinal }) => isFinal), ...rules.filter(({ isFinal }) => !isFinal)];
  const evidence = await Promise.all(stories.map((story) => story.evidence()));
  return evidence.flatMap(({ facts, summary, currency }, story) => {
    for (const { id, expected, isFinal = false, breachIn } of ordered) {
      const breach = breachIn(facts);
      if (!breach) continue;
      const happened = [breach.detail, summary].filter(Boolean).join('; ');
      const loss: Loss | undefined = breach.loss && {
        label: breach.loss[0],
        amount: breach.loss[1],
        unit: currency,
      };
      return [{ invariant: id, story, isFinal, expected, happened, loss }];
    }
    return [];
  });
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
