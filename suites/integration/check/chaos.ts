// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Chaos for a user's app: the model for orders, less what the config cannot express.
import type { ChaosModel } from 'paygym';
import { orderChaos } from '../chaos/orders/model.js';
import type { OrderSurvey } from '../chaos/orders/survey.js';
import { gaps } from '../chaos/survey.js';
import { type Ability, askFor } from './abilities.js';
import type { CheckWorld } from './world.js';

export const userChaos: ChaosModel<CheckWorld, OrderSurvey> = {
  ...orderChaos,
  async survey(world) {
    const survey = await orderChaos.survey(world);
    const lackOf = (...needed: Ability[]): string | undefined => {
      const missing = needed.filter((ability) => !world.abilities.has(ability));
      return missing.length > 0 ? askFor(missing) : undefined;
    };
    // Trying a request does not show these: the driver answers, but with less than it takes.
    const all = [
      ...gaps('invariant', ['handed-over-once'], lackOf('handed-over')),
      ...gaps('move', ['partial-refund'], lackOf('partial-refund', 'refunded-amount')),
      ...gaps('move', ['retry'], lackOf('request-id')),
      ...survey.notRun.map((gap) => ({
        ...gap,
        reason: gap.reason.replace(/^It needs (.*)\.$/, (_whole, name: string) => askFor([name])),
      })),
    ];
    return { ...survey, notRun: all.filter((gap) => gap === all.find(({ id }) => id === gap.id)) };
  },
};
