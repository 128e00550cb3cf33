// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Purchases that are cut short, and must still end with the buyer served and the books right.
import type { RequestFault } from 'paygym/gateways';
import { eventually } from '../../world/waiting.js';
import { type AgentScenario, Stall } from './stall.js';

const RECOVERY = { layer: 'integration', dimension: 'exception-handling', severity: 'major' } as const;
const LOST_REPLY: RequestFault = { kind: 'lost-reply', as: 'drop' };

export const lostConfirmationIsFollowedUp: AgentScenario = {
  ...RECOVERY,
  id: 'confirm-reply-lost',
  title:
    'A confirmation whose answer is lost becomes a sale through the jobs, though the buyer never comes back.',
  risks: ['lost-reply'],
  async check(check) {
    const stall = await Stall.open(check);
    await stall.presentDuring(await stall.askAndPay(), 'confirm', LOST_REPLY, 'the loss of its answer');
    check.step('The agent did not come back, and the jobs ran.');
    await stall.expectBooksAgree();
  },
};

export const acceptedProofOutlivesDeadline: AgentScenario = {
  ...RECOVERY,
  id: 'retry-after-deadline',
  title: 'A buyer whose delivery was being confirmed is served when it retries, even after the deadline.',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const stall = await Stall.open(check);
    const proof = await stall.askAndPay();
    await stall.presentDuring(proof, 'confirm', LOST_REPLY, 'the loss of its answer');
    await stall.passDeadline(proof.payment);
    await stall.collect(proof);
    await stall.expectBooksAgree();
  },
};

export const crashWhileConfirming: AgentScenario = {
  ...RECOVERY,
  id: 'crash-while-confirming',
  title: 'After a crash between confirming and recording, the jobs log the sale and the buyer is served.',
  exclusive: true,
  risks: ['crash'],
  async check(check) {
    const stall = await Stall.open(check);
    const { app, gateway } = stall.world;
    const proof = await stall.askAndPay();
    const hold = gateway.inject(proof.payment, 'confirm', { kind: 'hold', at: 'reply' });
    const request = stall.present(proof);
    const hits = await eventually(() => hold.hits, Boolean);
    await app.kill();
    hold.remove();
    await request;
    await app.start();
    await check.given('the app confirms a delivery', () =>
      check.expect(hits > 0, { expected: 'a confirmation', happened: 'there was none' }),
    );
    check.step('The app was killed once the gateway had applied the confirmation, and started again.');
    await stall.expectBooksAgree();
    await stall.collect(proof);
    await stall.expectBooksAgree();
  },
};

export const restartForgetsNothing: AgentScenario = {
  ...RECOVERY,
  id: 'restart-forgets-nothing',
  title: 'After a restart, an open challenge can still be paid and a used proof is still one sale.',
  exclusive: true,
  async check(check) {
    const finished = await Stall.open(check);
    const used = await finished.givenHonestSale();
    const open = await Stall.open(check);
    const challenge = await open.ask();
    await open.world.app.kill();
    await open.world.app.start();
    check.step('The app was killed and started again.');
    await open.collect(open.pay(challenge));
    await finished.collect(used);
    await finished.expectBooksAgree();
  },
};
