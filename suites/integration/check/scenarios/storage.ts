// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { NoEvidence } from 'paygym';
import * as recovery from '../../scenarios/recovery.js';
import type { Scenario } from '../../scenarios/scenario.js';
import { expectFulfilledOnce } from '../../scenarios/steps/books.js';
import { crashAndRestart } from '../../scenarios/steps/faults.js';
import { orderPaidSilently } from '../../scenarios/steps/stories.js';
import { expectRemembered, tell } from './steps.js';

/** Unlike in the tasks, the fault is the user's to plant and mend, and may not work. */
export const failedWriteLosesNothing: Scenario = {
  ...recovery.failedWriteLosesNothing,
  async check(check) {
    const purchase = await orderPaidSilently(check);
    const { app, shop, jobs } = purchase.world;
    const mend = await shop.breakHandOver(purchase.order);
    check.step('The database now fails every attempt to hand this order over.');
    const isAcknowledged = await purchase.send(purchase.notification());
    // Jobs may rightly answer with the error, and dying on it is honest too.
    await jobs.run().catch((error: unknown) => {
      if (!(error instanceof NoEvidence)) throw error;
    });
    if (!(await app.isHealthy())) {
      await crashAndRestart(check);
      await expectRemembered(purchase);
    }
    const { handedOver } = await shop.record(purchase.order);
    await mend();
    if (handedOver > 0) {
      throw new NoEvidence('"break-hand-over" broke nothing: the order was handed over all the same.');
    }
    check.step('The database works again.');
    if (!isAcknowledged) await tell(purchase);
    await expectFulfilledOnce(purchase);
  },
};
