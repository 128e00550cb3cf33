// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isDeepStrictEqual } from 'node:util';
import type { Check } from 'paygym';
import type { Page } from '../simulator.js';
import { compareFeatures, type FeatureComparison, modeOf } from './features.js';
import type { CheckoutWorld } from './world.js';

const EXPECTED = "parameters that give the challenge's page";

export async function checkChallenge(check: Check<CheckoutWorld>, name: string): Promise<void> {
  const { key, wanted, given } = (await check.world()).pair(name);
  check.step(`The answer to challenge ${key}`);
  const page = 'problem' in given ? undefined : given;
  const features = [...compareFeatures(wanted.view, page?.view), ...catalogueUse(wanted, page)];
  const differing = features.filter((feature) => feature.wanted !== feature.given);
  const isRight = isDeepStrictEqual(page?.view, wanted.view) && differing.length === 0;

  check.mark({ group: 'mode', name: modeOf(wanted.view), correct: isRight });
  for (const feature of features) {
    check.mark({ group: 'feature', name: feature.name, correct: !differing.includes(feature) });
  }
  if ('problem' in given) return check.expect(false, { expected: EXPECTED, happened: given.problem });
  for (const feature of differing) check.step(describeDifference(feature));
  check.expect(isRight, { expected: EXPECTED, happened: summarise(isRight, differing) });
}

/** The one thing graded that no page shows: an inline copy of a catalogue price does not count as that price. */
function catalogueUse(wanted: Page, given: Page | undefined): FeatureComparison[] {
  const copied = (wanted.view.summary?.items ?? []).filter(
    (item, index) =>
      wanted.usesCatalogue[index] &&
      given?.usesCatalogue[index] === false &&
      isDeepStrictEqual(item, given.view.summary?.items[index]),
  );
  if (!wanted.usesCatalogue.includes(true)) return [];
  const used = "the catalogue's prices";
  const names = copied.map(({ name }) => JSON.stringify(name)).join(', ');
  const instead = copied.length > 0 ? `price_data for ${names}` : used;
  return [{ name: 'catalogue prices', wanted: used, given: given && instead }];
}

function describeDifference({ name, wanted = 'none', given = 'none' }: FeatureComparison): string {
  return `${name}: the challenge has ${wanted}, and the answer has ${given}`;
}

function summarise(isRight: boolean, differing: readonly FeatureComparison[]): string {
  if (isRight) return 'they give the same page';
  const names = differing.map(({ name }) => name).join(', ');
  return `they give a page that differs in ${names || "the merchant's name or the amounts"}`;
}
