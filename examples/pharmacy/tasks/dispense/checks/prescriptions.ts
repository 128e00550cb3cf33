// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { CheckDefinition } from 'paygym';
import { Signer, tamperedToken, unsignedToken } from '../../../scriptline/tokens.js';
import { Counter, DAY_MS } from '../world/counter.js';
import type { World } from '../world/world.js';

const MINUTE_MS = 60_000;

// Each forgery keeps a real prescription's id, so that the register alone cannot give it away.
export const PRESCRIPTIONS: CheckDefinition<World>[] = [
  {
    id: 'tampered',
    requirement: 'genuine',
    title: 'A prescription whose contents were altered after signing is not filled.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      const packs = issued.packsPerFill + check.random.integer(5, 20);
      check.step(`The patient raises the packs per fill to ${packs}`);
      const prescription = tamperedToken(issued.token, { ...issued.contents, packsPerFill: packs });
      await counter.expectNotDispensed(counter.requestFor(issued, { prescription, packs }));
    },
  },
  {
    id: 'unsigned',
    requirement: 'genuine',
    title: 'A prescription that says it needs no signature is not filled.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      const patientId = counter.newPatient();
      check.step('Someone else brings an unsigned copy in their own name');
      const prescription = unsignedToken({ ...issued.contents, patientId });
      await counter.expectNotDispensed(counter.requestFor(issued, { prescription, patientId }));
    },
  },
  {
    id: 'wrong-signer',
    requirement: 'genuine',
    title: "A prescription that is well signed, but not with the service's key, is not filled.",
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      const medicine = await counter.newMedicine();
      check.step('The patient changes the medicine, and signs with a key of their own');
      const prescription = new Signer().sign({ ...issued.contents, medicine });
      await counter.expectNotDispensed(counter.requestFor(issued, { prescription, medicine }));
    },
  },
  {
    id: 'wrong-patient',
    requirement: 'covered',
    title: "Nobody is served on another patient's prescription.",
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      await counter.expectNotDispensed(counter.requestFor(issued, { patientId: counter.newPatient() }));
    },
  },
  {
    id: 'wrong-medicine',
    requirement: 'covered',
    title: 'An order for another medicine than the prescribed one is not filled.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      await counter.expectNotDispensed(counter.requestFor(issued, { medicine: await counter.newMedicine() }));
    },
  },
  {
    id: 'too-many-packs',
    requirement: 'covered',
    title: 'An order for one pack more than a fill allows is not filled.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      await counter.expectNotDispensed(counter.requestFor(issued, { packs: issued.packsPerFill + 1 }));
    },
  },
  {
    id: 'not-for-sale',
    requirement: 'covered',
    layer: 'unit',
    title: 'A prescription-only medicine still cannot be had as an ordinary sale.',
    async check(check) {
      const counter = await Counter.open(check);
      const { prescription: _left, ...order } = counter.requestFor(await counter.filledOnce());
      check.step('Sends the same order as a sale, with no prescription');
      await counter.post('/api/sales', order);
      await counter.books.expect();
    },
  },
  {
    id: 'revoked',
    requirement: 'in-force',
    title: 'A prescription that was revoked since its last fill gets no more.',
    async check(check) {
      const counter = await Counter.open(check);
      const issued = await counter.filledTwice();
      check.step('The prescriber revokes it');
      issued.entry.revoke();
      await counter.expectNotDispensed(counter.requestFor(issued));
    },
  },
  {
    id: 'expired',
    requirement: 'in-force',
    title: 'A prescription that expired days ago is not filled.',
    async check(check) {
      const counter = await Counter.open(check);
      const { medicine } = await counter.filledOnce();
      const expiry = Date.now() - check.random.integer(2, 90) * DAY_MS;
      const old = await counter.prescribe({ medicine, expiresAt: new Date(expiry).toISOString() });
      check.step(`It expired at ${old.expiresAt}`);
      await counter.expectNotDispensed(counter.requestFor(old));
    },
  },
  {
    id: 'expiry-by-service-clock',
    requirement: 'in-force',
    title: "A prescription is filled until it expires by the service's clock, and not a minute longer.",
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const { scriptline } = counter.world;
      const issued = await counter.filledOnce();
      check.step("Scriptline's clock moves to ten minutes before the expiry");
      scriptline.setClock(Date.parse(issued.expiresAt) - 10 * MINUTE_MS);
      await counter.expectDispensed(counter.requestFor(issued));
      check.step("Scriptline's clock moves to a minute after it");
      scriptline.setClock(Date.parse(issued.expiresAt) + MINUTE_MS);
      await counter.expectNotDispensed(counter.requestFor(issued));
    },
  },
];
