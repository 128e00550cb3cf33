// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ChaosModel } from 'paygym';
import type { ScenarioCheck } from '../../scenarios/scenario.js';
import { Purchase } from '../../scenarios/steps/purchase.js';
import { fulfilledOrder } from '../../scenarios/steps/stories.js';
import type { World } from '../../world/world.js';
import { HEALING, heal } from '../healing.js';
import { HOUR_MS, Scene, wearOf } from '../scene.js';
import { silentCheck } from '../survey.js';
import { ORDER_INVARIANTS, violationsOf } from './invariants.js';
import { ORDER_MOVES } from './moves.js';
import { OrderStory } from './story.js';
import { type OrderSurvey, surveyOrders } from './survey.js';

/** Logins and what is on sale last for hours, and the jobs slow down as old orders pile up. */
const MAX_WEAR = { movedMs: 4 * HOUR_MS, histories: 12 };

/** Chaos for any app that has a `ShopDriver`, on any provider that has a `GatewayDriver`. */
export const orderChaos: ChaosModel<World, OrderSurvey> = {
  subject: 'order',
  healing: HEALING,
  moves: ORDER_MOVES,
  invariants: ORDER_INVARIANTS.map(({ id, title, fix }) => ({ id, title, fix })),
  survey: surveyOrders,

  async begin(world, { stories: count, isPatient, survey }) {
    const scene = new Scene(world, isPatient, survey.notRun);
    const invariants = ORDER_INVARIANTS.filter(({ id }) => scene.has(id));
    const stories = await Promise.all(
      Array.from({ length: count }, async (_unused, index) => {
        const check = silentCheck(world, scene.number, index);
        const purchase = await (survey.hasOwnPrices ? Purchase.placeWatched(check) : Purchase.place(check));
        return new OrderStory(purchase, scene);
      }),
    );
    const look = async () =>
      (await Promise.all(stories.map((story, index) => violationsOf(story, index, invariants)))).flat();
    return {
      take: async (step) => (step.story === undefined ? scene.take(step) : stories[step.story]?.take(step)),
      async healAndCheck() {
        const retry = () =>
          world.sendLateNotifications?.() ?? Promise.all(stories.map((story) => story.notifyAgain()));
        const whenCalm = () => Promise.all(stories.map((story) => story.noteSale()));
        const violations = await heal(scene, { whenCalm, retry, look, urgent: ['not-payable-again'] });
        if (violations.length === 0)
          await expectStillSelling(stories, silentCheck(world, scene.number, 'end'));
        // Abandoned trades would be queried in every later job run.
        world.gateway.expireAll();
        return violations;
      },
    };
  },

  isWorn(world) {
    const { movedMs, histories } = wearOf(world);
    return movedMs >= MAX_WEAR.movedMs || histories >= MAX_WEAR.histories;
  },
};

/** An app that refuses everything breaks no invariant. Throws `NoEvidence` for one. */
async function expectStillSelling(stories: readonly OrderStory[], check: ScenarioCheck): Promise<void> {
  for (const { purchase } of stories) {
    if ((await purchase.world.shop.record(purchase.order)).handedOver > 0) return;
  }
  await fulfilledOrder(check);
}
