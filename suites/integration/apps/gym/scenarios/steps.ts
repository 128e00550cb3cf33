// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isDeepStrictEqual } from 'node:util';
import { describeReply, isRefusal, isSuccess } from 'paygym';
import type { Scenario, ScenarioCheck } from '../../../scenarios/scenario.js';
import { eventually } from '../../../world/waiting.js';
import type { World } from '../../../world/world.js';
import type { Member } from '../club.js';
import type { GymDriver } from '../driver.js';

export type GymScenario = Scenario<GymDriver>;
export type GymCheck = ScenarioCheck<GymDriver>;

/** The scenario's world, in which every order is this member's. */
export async function worldOf(check: GymCheck, member: Member): Promise<World> {
  const world = await check.world();
  return { ...world, shop: world.shop.actingFor(member) };
}

/** `who` reads like "the referrer". */
export async function expectDays(check: GymCheck, who: string, member: Member, days: number): Promise<void> {
  const { shop, jobs } = await check.world();
  const isRight = (seen: object): boolean => isDeepStrictEqual(seen, { untilExpiry: days, granted: days });
  const seen = await eventually(
    () => shop.records.daysOf(member.id),
    isRight,
    () => jobs.run(),
  );
  check.expect(isRight(seen), {
    expected: `${who} to have ${days} days of membership`,
    happened: `the expiry is ${seen.untilExpiry} days away, and the grants add up to ${seen.granted}`,
  });
}

export async function expectDoor(
  check: GymCheck,
  member: Member,
  wanted: 'open' | 'stay shut',
): Promise<void> {
  const reply = await (await check.world()).shop.club.checkIn(member);
  check.step('The member showed their card at the turnstile.');
  check.expect(wanted === 'open' ? isSuccess(reply) : isRefusal(reply), {
    expected: `the turnstile to ${wanted}`,
    happened: `the app answered ${describeReply(reply)}`,
  });
}
