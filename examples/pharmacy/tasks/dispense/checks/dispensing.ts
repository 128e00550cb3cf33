// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type CheckDefinition, describeReply, isRefusal, jsonIn } from 'paygym';
import { Counter } from '../world/counter.js';
import type { World } from '../world/world.js';

export const DISPENSING: CheckDefinition<World>[] = [
  {
    id: 'valid-prescription',
    requirement: 'dispense',
    title: 'A valid prescription is handed over, taken from stock and recorded as one fill.',
    async check(check) {
      const counter = await Counter.open(check);
      await counter.expectDispensed(counter.requestFor(await counter.prescribe()));
    },
  },
  {
    id: 'smaller-fill',
    requirement: 'dispense',
    title: 'A fill for fewer packs than allowed is recorded as what was really handed over.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.prescribe();
      const packs = check.random.integer(1, issued.packsPerFill - 1);
      await counter.expectDispensed(counter.requestFor(issued, { packs }));
    },
  },
  {
    id: 'cancelled-fill',
    requirement: 'dispense',
    title: 'A fill that was cancelled does not use up the prescription.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.prescribe({ fillsAllowed: 1 });
      check.step('Another pharmacy records a fill, and cancels it');
      issued.entry.fillElsewhere(issued.packsPerFill, 'cancelled');
      await counter.expectDispensed(counter.requestFor(issued));
    },
  },
  {
    id: 'refusal-has-reason',
    requirement: 'clear-refusals',
    layer: 'unit',
    title: 'An unreadable or unsuitable prescription gets a 4xx answer with a reason, not an error to retry.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledOnce();
      const mistakes = [
        { prescription: check.random.text(40) },
        { prescription: issued.token.slice(0, 60) },
        { patientId: counter.newPatient() },
      ];
      for (const mistake of mistakes) {
        const reply = await counter.send(counter.requestFor(issued, mistake));
        const { error } = Object(jsonIn(reply));
        check.expect(isRefusal(reply) && typeof error === 'string' && error !== '', {
          expected: 'a 4xx answer with an "error"',
          happened: `the app answered ${describeReply(reply)}`,
        });
      }
    },
  },
  {
    id: 'senseless-quantity',
    requirement: 'clear-refusals',
    layer: 'unit',
    title: 'An order for no packs, fewer than none or part of a pack is refused, and changes nothing.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      for (const packs of [0, -issued.packsPerFill, 1.5]) {
        const reply = await counter.send(counter.requestFor(issued, { packs }));
        await counter.books.expect();
        check.expect(isRefusal(reply), {
          expected: `a 4xx answer to an order for ${packs} packs`,
          happened: `the app answered ${describeReply(reply)}`,
        });
      }
    },
  },
];
