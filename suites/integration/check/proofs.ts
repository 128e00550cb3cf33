// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A request that does nothing would pass every scenario that only expects no harm. So each is also seen to work, once.
import { CheckFailure, describeReply, NoEvidence, Random, type Reply } from 'paygym';
import type { ScenarioCheck } from '../scenarios/scenario.js';
import { awaitRecord } from '../scenarios/steps/books.js';
import { Purchase } from '../scenarios/steps/purchase.js';
import { fulfilledOrder, orderAtCashier } from '../scenarios/steps/stories.js';
import { asideFromItems } from '../world/recorder.js';
import { eventually } from '../world/waiting.js';
import type { Entry } from './library/entry.js';
import { isAccepted } from './requests.js';
import { refundHonestly } from './scenarios/refunds.js';
import { tell } from './scenarios/steps.js';
import type { CheckWorld } from './world.js';

/** Throws `NoEvidence` when it fails. */
type Proof = (check: ScenarioCheck) => Promise<void>;

const proofsOf = new WeakMap<CheckWorld, Map<Proof, Promise<void>>>();

/** Resolves once all that a scenario relies on has been seen to work. */
export async function proveFor(entry: Entry, check: ScenarioCheck, world: CheckWorld): Promise<void> {
  const { needs = [] } = entry;
  const wanted: Proof[] = [];
  if (needs.includes('cancel')) wanted.push(cancelWorks);
  if (needs.includes('refresh')) wanted.push(refreshWorks);
  if (needs.includes('refund') && !world.abilities.has('refunded-amount')) wanted.push(refundShows);
  const started = proofsOf.get(world) ?? new Map<Proof, Promise<void>>();
  proofsOf.set(world, started);
  for (const proof of wanted.filter((candidate) => !started.has(candidate))) {
    started.set(
      proof,
      asideFromItems(world.recorder, () => proof(bystander(check, proof))),
    );
  }
  await Promise.all(wanted.map((proof) => started.get(proof))).catch((error: unknown) => {
    if (!(error instanceof CheckFailure)) throw error;
    throw new NoEvidence(`This check first needs to see an honest order work. ${error.message}`);
  });
}

/** The orders of a proof are no one scenario's own, so they stay out of its evidence and its random values. */
function bystander(check: ScenarioCheck, proof: Proof): ScenarioCheck {
  return {
    files: check.files,
    random: new Random('proof', proof.name),
    world: () => check.world(),
    step: () => {},
    mark: () => {},
    // The scenario runs meanwhile, and its own `given` would hide what it expects.
    expect(holds, expectation) {
      if (!holds) throw new CheckFailure(expectation);
    },
    given: async (_precondition, establish) => establish(),
    beforeStop: () => {},
  };
}

function didNothing(key: string, outcome: string, reply: Reply): NoEvidence {
  return new NoEvidence(
    `"${key}" ${outcome}: the app answered ${describeReply(reply)}. Check its method, path and login.`,
  );
}

/** An app may refuse to cancel once paying has started, or have nothing to cancel until then. */
export async function cancelWorks(check: ScenarioCheck): Promise<void> {
  const [fresh, started] = [await Purchase.place(check), await orderAtCashier(check)];
  const { shop, gateway, jobs } = fresh.world;
  const reply = await fresh.cancel();
  await started.cancel();
  const hasEnded = async (): Promise<boolean> => {
    const records = [await shop.record(fresh.order), await shop.record(started.order)];
    const isClosed = gateway.trade(started.tradeId)?.state === 'closed';
    return isClosed || records.some(({ state }) => state === 'cancelled');
  };
  if (await eventually(hasEnded, Boolean, () => jobs.run())) return;
  throw didNothing('cancel', 'did not end an unpaid order', reply);
}

export async function refreshWorks(check: ScenarioCheck): Promise<void> {
  const purchase = await orderAtCashier(check);
  const { gateway, jobs } = purchase.world;
  const countQueries = (): number => gateway.calls(purchase.tradeId, 'query').length;
  const { before, reply } = await jobs.undisturbed(async () => {
    purchase.pay();
    return { before: countQueries(), reply: await purchase.refresh() };
  });
  const hasAsked = (): boolean => countQueries() > before;
  if (isAccepted(reply) && (await eventually(hasAsked, Boolean, () => jobs.run()))) return;
  throw didNothing('refresh', `did not have the app ask ${gateway.name}`, reply);
}

/** With no field for what is refunded, only the status can show a refund, and it need not. */
async function refundShows(check: ScenarioCheck): Promise<void> {
  const purchase = await fulfilledOrder(check);
  await refundHonestly(purchase, purchase.dueMinor);
  if (purchase.money.refundedMinor > 0) await tell(purchase, purchase.notification('refund'));
  const { state } = await awaitRecord(purchase, (record) => record.state !== 'paid');
  if (state !== 'paid') return;
  throw new NoEvidence('Needs "refunded-cents" in "read", as a refunded order still reads as paid.');
}
