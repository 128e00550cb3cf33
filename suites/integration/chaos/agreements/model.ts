// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ChaosModel, ChaosStep } from 'paygym';
import type { AgreementGateway, SubscriptionApp } from '../../drivers/agreements.js';
import { givenPaidUp } from '../../scenarios/agreements/steps/story.js';
import { Subscriber } from '../../scenarios/agreements/steps/subscriber.js';
import type { World } from '../../world/world.js';
import { heal } from '../healing.js';
import { Requests } from '../requests.js';
import { invariantsOf, violationsIn } from '../rules.js';
import { HOUR_MS, Scene, wearOf } from '../scene.js';
import { silentCheck } from '../survey.js';
import { AGREEMENT_INVARIANTS } from './invariants.js';
import { AGREEMENT_MOVES } from './moves.js';
import { AccountStory, callsAbout } from './story.js';

type AgreementWorld = World<SubscriptionApp, AgreementGateway>;

/** The jobs slow down as old accounts pile up. */
const MAX_HISTORIES = 6;
const DAYS: Readonly<Record<string, number>> = { tomorrow: 1, 'next-month': 30 };

async function newSubscriber(world: AgreementWorld, ...labels: (string | number)[]): Promise<Subscriber> {
  const check = silentCheck(world, ...labels);
  const spec = { id: check.random.text(12), name: 'Night shift', seats: check.random.integer(12, 40) };
  const account = await check.given('an account can choose a plan', () =>
    world.admit(() => world.shop.openAccount(spec)),
  );
  return new Subscriber(check, world, account, spec.seats);
}

/** Chaos for an app that has a `SubscriptionApp` driver. */
export const agreementChaos: ChaosModel<AgreementWorld> = {
  subject: 'account',
  healing:
    'Then every fault ends, waiting charges are paid, unacknowledged notifications are sent again, and the jobs run.',
  moves: AGREEMENT_MOVES,
  // Without a run of the jobs nothing is charged, and a run's mishap tells only in what follows it.
  sharedSteps: { min: 2, max: 4 },
  invariants: invariantsOf(AGREEMENT_INVARIANTS),

  async survey(world) {
    const subscriber = await newSubscriber(world, 'survey');
    await givenPaidUp(subscriber);
    await subscriber.leave();
    return { notRun: [] };
  },

  async begin(world, { stories: count, isPatient, survey }) {
    const scene = new Scene(world, isPatient, survey.notRun);
    const subscribers = await Promise.all(
      Array.from({ length: count }, (_unused, index) => newSubscriber(world, scene.number, index)),
    );
    const stories = subscribers.map((subscriber) => new AccountStory(subscriber, scene));
    const everyCall = callsAbout(world.gateway, () =>
      subscribers.flatMap(({ agreementIds }) => agreementIds),
    );
    const runs = new Requests(scene.newMishaps(world.gateway.name, everyCall));

    /** Unlike the scene's own runs, this one starts even while an earlier one waits for a held call. */
    const bill = async (step: ChaosStep): Promise<string> => {
      const days = DAYS[step.choices.day ?? ''] ?? 0;
      const sentences = days > 0 ? [await scene.passTime(days * 24 * HOUR_MS)] : [];
      if (days > 1) for (const story of stories) story.noteSkippedWeeks();
      const run = () => world.shop.runJobs();
      sentences.push(await runs.send('The scheduled jobs start', step, run, () => 'that they have run'));
      for (const story of stories) story.noteChargesUnderWay();
      return sentences.join(' ');
    };
    return {
      async take(step) {
        if (step.story !== undefined) return stories[step.story]?.take(step);
        if (step.move === 'billing') return bill(step);
        return step.move === 'recover' ? runs.release() : scene.take(step);
      },
      async healAndCheck() {
        const violations = await heal(scene, {
          retry: () => Promise.all(stories.map((story) => story.mend())),
          look: () => violationsIn(stories, AGREEMENT_INVARIANTS),
        });
        await Promise.all(stories.map((story) => story.leave()));
        return violations;
      },
    };
  },

  isWorn: (world) => wearOf(world).histories >= MAX_HISTORIES,
};
