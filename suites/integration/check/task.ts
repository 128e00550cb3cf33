// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A user's app as a task, which the grader and chaos then run like any other.

import { type Check, type CheckedItem, CheckFailure, NoEvidence, type Task, UsageError } from 'paygym';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import { askFor } from './abilities.js';
import { canHappen, type Entry, type Situation } from './library/entry.js';
import { proveFor } from './proofs.js';
import { bootUserApp, type CheckPlan, type CheckWorld } from './world.js';

const REQUIREMENT = { id: 'money-is-safe', text: 'The money is safe.' };

/** In the grader's own words for it. */
export const DIED = { expected: 'the solution to keep running', happened: 'it died or hung' };

/** What the first boot showed, or why there was none. The grader keeps neither. */
export interface FirstBoot {
  situation?: Situation;
  error?: unknown;
  /** True when an app that paygym cannot start again stopped answering. */
  isLost?: boolean;
}

export function userTask(
  plan: CheckPlan,
  entries: readonly Entry[],
  firstBoot: FirstBoot = {},
): Task<CheckWorld> {
  const { provider, absent } = plan.config;
  const situationIn = ({ facts }: CheckWorld): Situation => ({ ...facts, provider, absent });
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
        else firstBoot.isLost = !plan.config.start;
        // The grader would take these for its own faults, and try again.
        const isUsers = error instanceof UsageError || (error instanceof Error && 'syscall' in error);
        throw isUsers ? new NoEvidence(error.message, { cause: error }) : error;
      }
    },
    chaos: async () => (await import('./chaos.js')).userChaos(plan.config),
    settleWorld: ({ jobs }) => jobs.run(),
    isWorldBroken: async ({ app }) => !(await app.isHealthy()),
  };
}

function itemFor(
  entry: Entry,
  { config }: CheckPlan,
  situationIn: (world: CheckWorld) => Situation,
): CheckedItem<CheckWorld> {
  const { scenario, needs = [] } = entry;
  return {
    ...scenario,
    requirement: REQUIREMENT.id,
    async check(check) {
      const world = await check.world();
      if (!canHappen(entry, situationIn(world))) throw new NoEvidence('It cannot happen to this app.');
      if (Object.hasOwn(config.skip, scenario.id))
        throw new NoEvidence(`Skipped: ${config.skip[scenario.id]}`);
      const missing = needs.filter((ability) => !world.abilities.has(ability));
      if (missing.length > 0) throw new NoEvidence(askFor(missing));
      try {
        // A scenario for one provider applies only where the gateway is that provider's.
        const story = scenario.check(recheckingUntilRestart(check, world) as Check<never>);
        // Without its proofs, neither a pass nor a failure means anything.
        for (const outcome of await Promise.allSettled([proveFor(entry, check, world), story])) {
          if (outcome.status === 'rejected') throw outcome.reason;
        }
      } catch (error) {
        if (error instanceof MissingCapability) {
          const { capability, lackedBy } = error;
          throw new NoEvidence(
            lackedBy ? `Needs ${capability}, which ${lackedBy} lacks.` : askFor([capability]),
          );
        }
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
