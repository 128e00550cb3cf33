import { expect, test } from 'vitest';
import { searchChaos } from '../../src/chaos/search.js';
import { applyEdits } from '../../src/contract/files.js';
import { loadTask } from '../../src/run/catalogue.js';

const CASES = [
  {
    product: 'alipay/wap-pay',
    mutant: 'stale-trade-trusted',
    replay: 'start,pay,notify:twice',
    invariant: 'refunded-as-asked',
  },
  {
    product: 'alipay/auth-hold',
    mutant: 'retry-is-a-new-capture',
    replay: 'start,agree,notify,collect,deduct:lost-reply,retry',
    invariant: 'captured-once',
  },
  {
    product: 'alipay/agreement-pay',
    mutant: 'pending-only-once-answered',
    replay: 'offer,sign,billing:hold-request,billing',
    invariant: 'one-charge-at-a-time',
  },
  {
    product: 'stripe/subscription',
    mutant: 'no-turns',
    replay: 'double-click,pay:every-page',
    invariant: 'one-subscription',
  },
  {
    product: 'alipay/a2m-pay',
    mutant: 'racers-all-confirm',
    replay: 'pay,present:hold-reply:changes-only:twice',
    invariant: 'confirmed-once',
  },
];

test.each(CASES)('$product: a story breaks $mutant, and not the reference', async (story) => {
  const task = await loadTask(`${story.product}/advanced`);
  const reference = await task.reference(0);
  const mutant = applyEdits(reference, task.mutants.find(({ id }) => id === story.mutant)?.edits ?? []);
  const options = { replay: story.replay, isTrusted: true };
  const [sound, broken] = await Promise.all([
    searchChaos(task, reference, options),
    searchChaos(task, mutant, options),
  ]);
  expect(sound).toMatchObject({ outcome: 'nothing-found', tried: { steps: story.replay.split(',').length } });
  expect(broken.finding?.invariant.id).toBe(story.invariant);
});
