// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ChaosModel } from 'paygym';
import type { BilledApp, SubscriptionGateway } from '../../drivers/subscriptions.js';
import { Payer } from '../../scenarios/subscriptions/steps/payer.js';
import { givenSubscribed } from '../../scenarios/subscriptions/steps/story.js';
import type { World } from '../../world/world.js';
import { HEALING, heal } from '../healing.js';
import { invariantsOf, violationsIn } from '../rules.js';
import { HOUR_MS, Scene, wearOf } from '../scene.js';
import { silentCheck } from '../survey.js';
import { SUBSCRIPTION_INVARIANTS } from './invariants.js';
import { SUBSCRIPTION_MOVES } from './moves.js';
import { PayerStory } from './story.js';

type BilledWorld = World<BilledApp, SubscriptionGateway>;

/** The jobs slow down as old accounts pile up. */
const MAX_HISTORIES = 6;
/** Well past a renewal, however long the month. */
const MONTH_MS = 33 * 24 * HOUR_MS;

async function newPayer(world: BilledWorld, ...labels: (string | number)[]): Promise<Payer> {
  const check = silentCheck(world, ...labels);
  const spec = { id: check.random.text(12), name: 'Night shift', seats: check.random.integer(12, 40) };
  const account = await check.given('an account can choose a plan', () =>
    world.admit(() => world.shop.openAccount(spec)),
  );
  return new Payer(check, world, account, spec.seats);
}

/** Chaos for an app that has a `BilledApp` driver. */
export const subscriptionChaos: ChaosModel<BilledWorld> = {
  subject: 'account',
  healing: HEALING,
  moves: SUBSCRIPTION_MOVES,
  invariants: invariantsOf(SUBSCRIPTION_INVARIANTS),

  async survey(world) {
    const payer = await newPayer(world, 'survey');
    await givenSubscribed(payer);
    await payer.leave();
    return { notRun: [] };
  },

  async begin(world, { stories: count, isPatient, survey }) {
    const scene = new Scene(world, isPatient, survey.notRun);
    const payers = await Promise.all(
      Array.from({ length: count }, (_unused, index) => newPayer(world, scene.number, index)),
    );
    const stories = payers.map((payer) => new PayerStory(payer, scene));
    return {
      async take(step) {
        if (step.story !== undefined) return stories[step.story]?.take(step);
        return step.move === 'month' ? scene.passTime(MONTH_MS) : scene.take(step);
      },
      async healAndCheck() {
        const violations = await heal(scene, {
          retry: () => Promise.all(stories.map(({ requests }) => requests.notifyAgain())),
          look: () => violationsIn(stories, SUBSCRIPTION_INVARIANTS),
        });
        await Promise.all(payers.map((payer) => payer.leave()));
        return violations;
      },
    };
  },

  isWorn: (world) => wearOf(world).histories >= MAX_HISTORIES,
};
