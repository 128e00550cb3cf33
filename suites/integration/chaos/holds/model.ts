// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ChaosModel } from 'paygym';
import { Deposit, type HoldWorld } from '../../scenarios/steps/deposit.js';
import { Purchase } from '../../scenarios/steps/purchase.js';
import { HEALING, heal } from '../healing.js';
import { invariantsOf, violationsIn } from '../rules.js';
import { Scene, wearOf } from '../scene.js';
import { silentCheck } from '../survey.js';
import { HOLD_INVARIANTS } from './invariants.js';
import { HOLD_MOVES } from './moves.js';
import { HoldStory } from './story.js';

/** The jobs slow down as old bookings pile up, and the clock must not reach the start of a hire. */
const MAX_HISTORIES = 8;

/** Chaos for an app that has a `HoldShop`. */
export const holdChaos: ChaosModel<HoldWorld> = {
  subject: 'deposit',
  healing: HEALING,
  moves: HOLD_MOVES,
  invariants: invariantsOf(HOLD_INVARIANTS),

  async survey(world) {
    await Deposit.withGoodsOut(silentCheck(world, 'survey'));
    return { notRun: [] };
  },

  async begin(world, { stories: count, isPatient, survey }) {
    const scene = new Scene(world, isPatient, survey.notRun);
    const stories = await Promise.all(
      Array.from({ length: count }, async (_unused, index) => {
        const purchase = await Purchase.placeWatched(silentCheck(world, scene.number, index));
        return new HoldStory(purchase, world, scene);
      }),
    );
    return {
      take: async (step) => (step.story === undefined ? scene.take(step) : stories[step.story]?.take(step)),
      async healAndCheck() {
        const violations = await heal(scene, {
          retry: () => Promise.all(stories.map(({ requests }) => requests.notifyAgain())),
          look: () => violationsIn(stories, HOLD_INVARIANTS),
        });
        // Abandoned codes would be queried in every later job run.
        world.gateway.expireAll();
        return violations;
      },
    };
  },

  isWorn: (world) => wearOf(world).histories >= MAX_HISTORIES,
};
