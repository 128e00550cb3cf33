import type { ChaosGap, ChaosModel, ChaosViolation } from '../../src/contract/chaos.js';
import { NoEvidence } from '../../src/contract/check.js';
import { toyTask } from '../support/toy-task.js';

export interface Flaws {
  /** A restart forgets that a bent coin has been used. */
  forgetsOnKill?: boolean;
  /** Looks wrong unless it is given time. */
  isSlow?: boolean;
  /** Lets two people through, once in its life. */
  slipsOnce?: boolean;
  /** A gold coin always buys a second ride. A tin one does in a hurried history, as a race that is won by luck. */
  racesUnlessGold?: boolean;
  isDeadAfter?: number;
  notRun?: ChaosGap[];
}

export const TURNSTILE_MOVES: ChaosModel['moves'] = [
  { name: 'coin', weight: () => 2, options: { shape: { flat: 1, bent: 1 }, metal: { tin: 1, gold: 1 } } },
  { name: 'push', weight: () => 2 },
  { name: 'wait', weight: () => 1 },
  { name: 'kill', isShared: true, weight: () => 1 },
  { name: 'rain', isShared: true, weight: () => 1 },
];

/** Turnstiles in memory, each of which must let one person through for each coin. */
export function turnstileTask(flaws: Flaws = {}) {
  let histories = 0;
  const model: ChaosModel = {
    subject: 'turnstile',
    healing: 'Then all is well.',
    moves: TURNSTILE_MOVES,
    invariants: [{ id: 'paid', title: 'Everybody pays.', fix: 'Store it.' }],
    isWorn: () => false,
    survey: async () => ({ notRun: flaws.notRun ?? [] }),

    async begin(_world, { stories, isPatient }) {
      if (++histories > (flaws.isDeadAfter ?? Infinity)) throw new NoEvidence('It is jammed.');
      const gates = Array.from({ length: stories }, () => ({ coins: 0, bent: 0, credit: 0, passed: 0 }));
      return {
        async take({ move, choices, story }) {
          if (move === 'kill' && flaws.forgetsOnKill) {
            for (const gate of gates) gate.credit = Math.max(gate.credit, gate.bent);
          }
          const gate = gates[story ?? -1];
          if (gate && move === 'coin') {
            gate.coins += 1;
            gate.credit += 1;
            if (choices.shape === 'bent') gate.bent += 1;
            if (flaws.racesUnlessGold && (choices.metal === 'gold' || !isPatient)) gate.passed += 2;
          }
          if (gate && move === 'push') {
            if (gate.credit === 0) return undefined;
            gate.credit -= 1;
            gate.passed += 1;
          }
          return `A ${move}.`;
        },
        async healAndCheck() {
          if (flaws.slipsOnce && histories === 1) return [violation(0, true)];
          if (flaws.isSlow && !isPatient) return [violation(0, false)];
          return gates.flatMap(({ coins, passed }, story) =>
            passed > coins ? [violation(story, true)] : [],
          );
        },
      };
    },
  };
  return toyTask({ chaos: async () => model });
}

function violation(story: number, isFinal: boolean): ChaosViolation {
  const loss = { label: 'free rides', amount: 250, unit: 'USD' };
  return { invariant: 'paid', story, isFinal, expected: 'one each', happened: 'more \u001b[31mpassed', loss };
}
