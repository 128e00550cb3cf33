// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ChaosModel } from 'paygym';
import type { AgentGateway, SellerDriver } from '../../drivers/a2m.js';
import { Stall } from '../../scenarios/a2m/stall.js';
import type { World } from '../../world/world.js';
import { heal } from '../healing.js';
import { invariantsOf, violationsIn } from '../rules.js';
import { Scene, wearOf } from '../scene.js';
import { silentCheck } from '../survey.js';
import { AGENT_INVARIANTS } from './invariants.js';
import { AGENT_MOVES } from './moves.js';
import { SaleStory } from './story.js';

const MAX_HISTORIES = 20;

/** Chaos for an app that has a `SellerDriver`. */
export const agentChaos: ChaosModel<World<SellerDriver, AgentGateway>> = {
  subject: 'resource',
  healing: 'Then every fault ends, and the jobs run.',
  moves: AGENT_MOVES,
  invariants: invariantsOf(AGENT_INVARIANTS),

  async survey(world) {
    const stall = await Stall.open(silentCheck(world, 'survey'));
    await stall.givenHonestSale();
    return { notRun: [] };
  },

  async begin(world, { stories: count, isPatient, survey }) {
    const scene = new Scene(world, isPatient, survey.notRun);
    const stories = await Promise.all(
      Array.from({ length: count }, async (_unused, index) => {
        return new SaleStory(await Stall.open(silentCheck(world, scene.number, index)), scene);
      }),
    );
    const look = () => violationsIn(stories, AGENT_INVARIANTS);
    return {
      async take(step) {
        if (step.story !== undefined) return stories[step.story]?.take(step);
        const told = await scene.take(step);
        if (step.move === 'kill') for (const story of stories) story.noteRestart();
        return told;
      },
      async healAndCheck() {
        // The books must come right with no agent's help.
        const violations = await heal(scene, { retry: async () => {}, look });
        if (violations.length > 0) return violations;
        for (const story of stories) story.recallBuyers();
        return heal(scene, { retry: () => Promise.all(stories.map((story) => story.presentAgain())), look });
      },
    };
  },

  isWorn: (world) => wearOf(world).histories >= MAX_HISTORIES,
};
