// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A user's app as a task, which the grader and chaos then run like any other.

import { type Check, type CheckedItem, CheckFailure, NoEvidence, type Task, UsageError } from 'paygym';
import { loadOrderChaos } from '../chaos/models.js';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import { askFor } from './abilities.js';
import type { Entry, Situation } from './library/entry.js';
import { bootUserApp, type CheckPlan, type CheckWorld } from './world.js';

const REQUIREMENT = { id: 'money-is-safe', text: 'The money is safe.' };

/** In the grader's own words for it. */
export const DIED = { expected: 'the solution to keep running', happened: 'it died or hung' };

/** What the first boot showed, or why there was none. The grader keeps neither. */
export interface FirstBoot {
  situation?: Situation;
  error?: unknown;
}

export function userTask(
  plan: CheckPlan,
  entries: readonly Entry[],
  firstBoot: FirstBoot = {},
): Task<CheckWorld> {
  const { provider, hasNoJobs } = plan.config;
  const situationIn = ({ facts }: CheckWorld): Situation => ({ ...facts, provider, hasNoJobs });
  const nothing = async () => new Map();
  return {
    id: `check/${provider}`,
    suite: 'check',
    title: `An app on ${plan.provider.name}`,
    brief: '',
    conventions: '',
    requirements: [REQUIREMENT],
    items: entries.map((entry) => itemFor(entry, plan, situationIn)),
    assessesSafety: true,
    sources: [],
    starter: nothing,
    reference: nothing,
    docs: nothing,
    mutants: [],
    baselines: [],
    async startWorld(host) {
      try {
        const world = await bootUserApp(host, plan);
        firstBoot.situation ??= situationIn(world);
        return world;
      } catch (error) {
        if (!firstBoot.situation) firstBoot.error = error;
        // The grader would take these for its own faults, and try again.
        const isUsers = error instanceof UsageError || (error instanceof Error && 'syscall' in error);
        throw isUsers ? new NoEvidence(error.message, { cause: error }) : error;
      }
    },
    chaos: loadOrderChaos,
    settleWorld: ({ jobs }) => jobs.run(),
    isWorldBroken: async ({ app }) => !(await app.isHealthy()),
  };
}

function itemFor(
  { scenario, needs = [], appliesTo }: Entry,
  { config }: CheckPlan,
  situationIn: (world: CheckWorld) => Situation,
): CheckedItem<CheckWorld> {
  return {
    ...scenario,
    requirement: REQUIREMENT.id,
    async check(check) {
      const world = await check.world();
      if (appliesTo?.(situationIn(world)) === false) throw new NoEvidence('It cannot happen to this app.');
      if (Object.hasOwn(config.skip, scenario.id))
        throw new NoEvidence(`Skipped: ${config.skip[scenario.id]}`);
      const missing = needs.filter((ability) => !world.abilities.has(ability));
      if (missing.length > 0) throw new NoEvidence(askFor(missing));
      try {
        // A scenario for one provider applies only where the gateway is that provider's.
        await scenario.check(recheckingUntilRestart(check, world) as Check<never>);
      } catch (error) {
        if (error instanceof MissingCapability) throw new NoEvidence(askFor([error.capability]));
        const isVerdict = error instanceof CheckFailure || error instanceof NoEvidence;
        if (isVerdict && !needs.includes('restart') && !(await world.app.isHealthy()))
          throw new CheckFailure(DIED);
        throw error;
      }
    },
  };
}

/** A test set-up may start with no orders each time, so after a restart an old order's id says nothing. */
function recheckingUntilRestart(check: Check<CheckWorld>, { app }: CheckWorld): Check<CheckWorld> {
  return {
    files: check.files,
    random: check.random,
    world: () => check.world(),
    step: (description) => check.step(description),
    mark: (mark) => check.mark(mark),
    expect: (holds, expectation) => check.expect(holds, expectation),
    given: (precondition, establish) => check.given(precondition, establish),
    beforeStop(recheck) {
      const { starts } = app;
      check.beforeStop(async () => (app.starts === starts ? recheck() : undefined));
    },
  };
}
