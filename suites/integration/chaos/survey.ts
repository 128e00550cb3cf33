// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Finding out what an app's driver can do, by trying.
import { type ChaosGap, type Check, CheckFailure, NoEvidence, Random } from 'paygym';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import type { AnyWorld } from './scene.js';

/** Lets the scenarios' steps serve outside a grading. It keeps no evidence. */
export function silentCheck<World extends AnyWorld>(
  world: World,
  ...labels: (string | number)[]
): Check<World> {
  return {
    files: world.host.files,
    random: new Random('chaos', ...labels),
    world: async () => world,
    step: () => {},
    mark: () => {},
    beforeStop: () => {},
    expect(holds, expectation) {
      if (!holds) throw new CheckFailure(expectation);
    },
    async given(precondition, establish) {
      try {
        return await establish();
      } catch (error) {
        if (!(error instanceof CheckFailure)) throw error;
        throw new NoEvidence(`Chaos first needs to see that ${precondition}. ${error.message}`);
      }
    },
  };
}

/** Why an ability is lacking: the world says so, or `attempt` throws `MissingCapability`. Nothing if it is there. */
export async function lackOf(
  world: AnyWorld,
  ability: string,
  attempt: () => Promise<unknown>,
): Promise<string | undefined> {
  const reason = world.lacks?.(ability);
  if (reason !== undefined) return reason;
  try {
    await attempt();
    return undefined;
  } catch (error) {
    if (error instanceof MissingCapability) return `Needs ${error.capability}.`;
    throw error;
  }
}

export function gaps(kind: ChaosGap['kind'], ids: readonly string[], reason: string | undefined): ChaosGap[] {
  return reason === undefined ? [] : ids.map((id) => ({ kind, id, reason }));
}

/** Tries each of `SHARED_MOVES`. `mendedByJobs` are the invariants that an app may rightly leave to its jobs. */
export async function surveySharedMoves(
  world: AnyWorld,
  mendedByJobs: readonly string[],
): Promise<ChaosGap[]> {
  const noJobs = await lackOf(world, 'jobs', () => world.shop.runJobs());
  const noClock = await lackOf(world, 'clock', () => world.advanceClock(1));
  const noRestart = await lackOf(world, 'restart', () => world.app.restart());
  return [
    ...gaps('move', ['jobs'], noJobs),
    ...gaps('move', ['time'], noClock),
    ...gaps('move', ['kill'], noRestart),
    ...gaps('invariant', mendedByJobs, noJobs),
  ];
}
