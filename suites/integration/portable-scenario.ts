// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Check } from 'paygym';
import type { Scenario } from './scenarios/scenario.js';

/** A scenario that needs no driver, and so fits the rubric of any task whose world has `Needs`. */
export type PortableScenario<Needs = unknown> = Omit<Scenario, 'check'> & {
  check(check: Check<Needs>): Promise<void> | void;
};
