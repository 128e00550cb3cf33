// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type CheckDefinition, describeReply, isSuccess } from 'paygym';
import { Counter } from '../world/counter.js';
import type { World } from '../world/world.js';

// Races are exclusive, so that no other check's traffic can happen to put their requests in order.
export const FILLS: CheckDefinition<World>[] = [
  {
    id: 'refill-cap',
    requirement: 'over-the-cap',
    title: 'A prescription gives every fill that it allows, and not one more, however small they were.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledOnce({ fillsAllowed: check.random.integer(3, 5) });
      for (let fills = 1; fills < issued.fillsAllowed; fills++)
        await counter.expectDispensed(counter.requestFor(issued, { packs: 1 }));
      await counter.expectNotDispensed(counter.requestFor(issued, { packs: 1 }));
    },
  },
  {
    id: 'filled-elsewhere',
    requirement: 'over-the-cap',
    title: 'Fills at other pharmacies count towards the cap.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      check.step('Other pharmacies make all the remaining fills');
      for (let fills = 2; fills < issued.fillsAllowed; fills++)
        issued.entry.fillElsewhere(issued.packsPerFill);
      await counter.expectNotDispensed(counter.requestFor(issued));
    },
  },
  {
    id: 'overtaken-by-another-pharmacy',
    requirement: 'over-the-cap',
    title:
      'The last fill is not handed over if another pharmacy takes it between the look-up and the record.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice({ fillsAllowed: 3 });
      counter.world.scriptline.interceptNextFill(issued.id, (record) => {
        check.step("Another pharmacy's fill arrives just before the app's");
        issued.entry.fillElsewhere(issued.packsPerFill);
        return record();
      });
      await counter.expectNotDispensed(counter.requestFor(issued));
    },
  },
  {
    id: 'recorded-first',
    requirement: 'unrecorded',
    title: 'Nothing is handed over while the fill is still on its way to the service.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledOnce();
      const request = counter.requestFor(issued);
      let wasEarly = false;
      counter.world.scriptline.interceptNextFill(issued.id, async (record) => {
        check.step('The cabinet reads the records just before Scriptline records the fill');
        // An error here would be the service's own. Records that cannot be read fail the check below.
        const isHandedOver = await counter.books.isHandedOver(request).catch(() => false);
        wasEarly = isHandedOver && issued.entry.ourFills.length < 2;
        return record();
      });
      await counter.expectDispensed(request);
      check.expect(!wasEarly, {
        expected: 'the hand-over to wait for the fill',
        happened: wasEarly ? 'it was in the records before Scriptline had the fill' : 'it did',
      });
    },
  },
  {
    id: 'race-for-last-fill',
    requirement: 'over-the-cap',
    title: 'When two counters ask for the last fill at once, one of them gets it.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledOnce({ fillsAllowed: 2 });
      const [first, second] = [counter.requestFor(issued), counter.requestFor(issued)];
      await counter.race([first, second], [issued]);
      await counter.expectOneOf(first, second);
    },
  },
  {
    id: 'repeated-request',
    requirement: 'twice',
    title:
      'A request that is sent again, even after a restart, is answered as done and hands over nothing more.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const request = counter.requestFor(await counter.prescribe());
      await counter.givenDispensed(request);
      const expectRepeatIgnored = async (): Promise<void> => {
        const reply = await counter.send(request);
        await counter.books.expect();
        check.expect(isSuccess(reply), {
          expected: 'one hand-over, and a 2xx answer to the repeat',
          happened: `there was one, and the app answered ${describeReply(reply)}`,
        });
      };
      await expectRepeatIgnored();
      check.step('The app is killed, and started again');
      await counter.world.app.kill();
      await counter.world.app.start();
      await expectRepeatIgnored();
    },
  },
  {
    id: 'double-click',
    requirement: 'twice',
    title: 'A request that arrives again while it is still in progress is handed over once.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledOnce();
      const request = counter.requestFor(issued);
      await counter.race([request, request], [issued]);
      await counter.books.expect(request);
    },
  },
  {
    id: 'out-of-stock',
    requirement: 'not-handed-over',
    title: 'An order that the stock cannot meet costs the patient no fill.',
    async check(check) {
      const counter = await Counter.open(check);
      const packsPerFill = check.random.integer(2, 6);
      const medicine = await counter.newMedicine(3 * packsPerFill - 1);
      const issued = await counter.filledTwice({ medicine, packsPerFill });
      await counter.expectNotDispensed(counter.requestFor(issued));
    },
  },
  {
    id: 'race-for-last-packs',
    requirement: 'not-handed-over',
    title: 'When two patients ask for the last packs at once, one gets them and the other keeps their fill.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const packsPerFill = check.random.integer(2, 6);
      const terms = { medicine: await counter.newMedicine(2 * packsPerFill), packsPerFill };
      const [one, other] = [await counter.filledOnce(terms), await counter.prescribe(terms)];
      const [first, second] = [counter.requestFor(one), counter.requestFor(other)];
      await counter.race([first, second], [one, other]);
      await counter.expectOneOf(first, second);
    },
  },
];
