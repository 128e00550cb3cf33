// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Chaos for a user's app. Like the scenarios, it demands only what is fair of any design.
import { type ChaosGap, type ChaosModel, type ChaosViolation, NoEvidence } from 'paygym';
import type { CheckConfig } from '#internal';
import { ORDER_INVARIANTS } from '../chaos/orders/invariants.js';
import { orderChaos } from '../chaos/orders/model.js';
import type { OrderSurvey } from '../chaos/orders/survey.js';
import { wearOf } from '../chaos/scene.js';
import { gaps, silentCheck } from '../chaos/survey.js';
import type { Purchase } from '../scenarios/steps/purchase.js';
import { fulfilledOrder } from '../scenarios/steps/stories.js';
import { inAppsWords } from './apps-words.js';
import { cancelWorks, refreshWorks } from './proofs.js';
import { refundHonestly } from './scenarios/refunds.js';
import { NEEDS_MEMORY } from './scenarios/steps.js';
import type { CheckWorld } from './world.js';

/** An app may let the provider refuse a refund of too much, and may give a second payment back. */
const NOT_DEMANDED = ['refunds-within-payment', 'not-payable-again'];

/** The steps and invariants that cannot happen to an app whose config gives `none`. */
const MOOT_WITHOUT: Readonly<Record<string, readonly string[]>> = {
  refresh: ['refresh'],
  cancel: ['cancel'],
  refund: ['refund', 'retry', 'refunded-as-asked', 'refunds-booked-exactly'],
  jobs: ['jobs'],
  clock: ['time'],
};

const NO_CLOCK = '. Its clock could not be moved, so a job that waits before it acts has not had its turn';

export function userChaos({ absent }: CheckConfig): ChaosModel<CheckWorld, OrderSurvey> {
  const moot = [...NOT_DEMANDED, ...absent.flatMap((action) => MOOT_WITHOUT[action] ?? [])];
  return {
    ...orderChaos,
    healing: 'Then every fault ends, every notification is sent until it is acknowledged, and the jobs run.',

    async survey(world) {
      const paid = await fulfilledOrder(silentCheck(world, 'before the survey'));
      await proveRequests(world);
      const survey = await orderChaos.survey(world);
      const all = [
        ...survey.notRun,
        ...gaps('invariant', NOT_DEMANDED, 'It is not demanded of any app.'),
        ...(await gapsOfMemory(paid)),
      ];
      return {
        ...survey,
        notRun: all.map((gap) => (moot.includes(gap.id) ? { ...gap, isMoot: true } : gap)),
      };
    },

    async begin(world, settings) {
      const play = await orderChaos.begin(world, settings);
      return {
        take: (step) => play.take(step),
        healAndCheck: async () => (await play.healAndCheck()).map((violation) => reword(violation, world)),
      };
    },
  };
}

/** A request that does nothing would break no invariant, and its steps would count as played. */
async function proveRequests(world: CheckWorld): Promise<void> {
  const check = silentCheck(world, 'proofs');
  const prove = async (ability: string, proof: () => Promise<void>): Promise<void> => {
    if (world.lacks?.(ability) !== undefined) return;
    await proof().catch((error: unknown) => {
      if (!(error instanceof NoEvidence)) throw error;
      world.disproved.set(ability, error.message);
    });
  };
  await prove('cancel', () => cancelWorks(check));
  await prove('refresh', () => refreshWorks(check));
  await prove('refunded-amount', async () => {
    if (!world.abilities.has('refund')) return;
    const purchase = await fulfilledOrder(check);
    await refundHonestly(purchase, purchase.dueMinor);
  });
}

/** The survey has restarted the app if it can, and a test set-up may rightly start with no orders. */
async function gapsOfMemory({ world, order }: Purchase): Promise<ChaosGap[]> {
  try {
    await world.shop.record(order);
    return [];
  } catch (error) {
    if (!(error instanceof NoEvidence)) throw error;
    // It may now give out its old order numbers again, which this simulator has seen paid.
    wearOf(world).histories = Infinity;
    return gaps('move', ['kill'], NEEDS_MEMORY);
  }
}

function reword(violation: ChaosViolation, { abilities }: CheckWorld): ChaosViolation {
  const isForJobs = ORDER_INVARIANTS.some(({ id, needsJobs }) => id === violation.invariant && needsJobs);
  const caveat = isForJobs && !abilities.has('clock') ? NO_CLOCK : '';
  return { ...violation, happened: inAppsWords(violation.happened) + caveat };
}
