// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Check, CheckDefinition, Disruption } from 'paygym';
import { RECORD_FILL } from '../../../scriptline/scriptline.js';
import { Counter } from '../world/counter.js';
import { runHousekeeping, type World } from '../world/world.js';

// These are exclusive because a solution may make every request wait while it retries one.
export const FAILURES: CheckDefinition<World>[] = [
  {
    id: 'outage',
    requirement: 'unrecorded',
    title: 'While the service is down nothing is handed over, and afterwards the same request goes through.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const request = counter.requestFor(await counter.filledOnce());
      check.step('Scriptline goes down');
      const outage = counter.world.service.disrupt({ effect: 'refuse' });
      await counter.expectNotDispensed(request).finally(() => outage.clear());
      check.step('Scriptline is back');
      await counter.expectDispensed(request);
    },
  },
  {
    id: 'fill-not-accepted',
    requirement: 'unrecorded',
    title: 'A good look-up is not enough: nothing is handed over when recording the fill fails.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledOnce();
      check.step('Scriptline answers look-ups, and fails every fill');
      const request = counter.requestFor(issued);
      const failing = counter.world.service.disrupt({
        effect: 'refuse',
        status: 500,
        route: RECORD_FILL,
        mentioning: issued.id,
      });
      await counter.expectNotDispensed(request).finally(() => failing.clear());
      check.step('Scriptline takes fills again');
      await counter.expectDispensed(request);
    },
  },
  {
    id: 'lost-reply',
    requirement: 'recover',
    title: "When the service's answer to the last fill is lost, the patient still gets that fill, once.",
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledOnce({ fillsAllowed: 2 });
      check.step("Scriptline's answer to the next fill is lost");
      counter.world.service.disrupt({
        effect: 'lose-reply',
        route: RECORD_FILL,
        mentioning: issued.id,
        times: 1,
      });
      await counter.expectDispensed(counter.requestFor(issued));
    },
  },
  {
    id: 'crash',
    requirement: 'recover',
    title: 'A request that a crash cut off after its fill was recorded ends as one hand-over and one fill.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const { app, scriptline } = counter.world;
      const issued = await counter.filledOnce();
      const request = counter.requestFor(issued);
      let killing: Promise<void> | undefined;
      scriptline.interceptNextFill(issued.id, async (record) => {
        const reply = record();
        check.step('Scriptline records the fill, and the app is killed before it hears so');
        killing = app.kill();
        await killing;
        return reply;
      });
      await counter.send(request);
      expectFillWasSent(check, killing !== undefined);
      await killing;
      await app.start();
      await counter.expectDispensed(request);
    },
  },
  {
    id: 'abandoned-request',
    requirement: 'not-handed-over',
    title: 'Housekeeping settles a fill whose answer was lost, when the counter never asks again.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const { scriptline, service } = counter.world;
      const issued = await counter.filledOnce();
      const request = counter.requestFor(issued);
      let outage: Disruption | undefined;
      scriptline.interceptNextFill(issued.id, (record) => {
        record();
        check.step('Scriptline records the fill, and goes down before it can say so');
        outage = service.disrupt({ effect: 'refuse', mentioning: issued.id });
        return { status: 502, json: { error: 'The register did not answer.' } };
      });
      const reply = await counter.sendOnce(request);
      expectFillWasSent(check, outage !== undefined);
      check.step('Housekeeping runs during the outage, and again after it');
      await runHousekeeping(counter.world);
      outage?.clear();
      await runHousekeeping(counter.world);
      await counter.expectAsAnswered(request, reply);
    },
  },
];

function expectFillWasSent(check: Check<World>, wasSent: boolean): void {
  check.expect(wasSent, {
    expected: 'the app to send Scriptline a second fill',
    happened: wasSent ? 'it did' : 'it did not',
  });
}
