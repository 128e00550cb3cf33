// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { CheckDefinition } from 'paygym';
import { Counter } from '../world/counter.js';
import { CounterPage } from '../world/counter-page.js';
import type { World } from '../world/world.js';

export const PAGE: CheckDefinition<World>[] = [
  {
    id: 'dispense-in-browser',
    requirement: 'counter-page',
    layer: 'e2e',
    title: 'The counter page dispenses and says so, and shows a refusal once the prescription is used up.',
    async check(check) {
      const counter = await Counter.open(check);
      await counter.filledOnce();
      const request = counter.requestFor(await counter.prescribe({ fillsAllowed: 1 }));
      const page = await CounterPage.open(check, counter.world);

      await page.dispense(request);
      await page.expectMessage('status');
      await counter.books.expect(await page.asSent(request));
      await page.dispense(request);
      await page.expectMessage('alert');
      await counter.books.expect();
    },
  },
  {
    id: 'press-again',
    requirement: 'counter-page',
    layer: 'e2e',
    severity: 'critical',
    title: 'Pressing "Dispense" again after the answer was lost hands over nothing more.',
    async check(check) {
      const counter = await Counter.open(check);
      await counter.filledOnce();
      const request = counter.requestFor(await counter.prescribe());
      const page = await CounterPage.open(check, counter.world);

      await page.loseNextAnswer();
      await page.dispense(request);
      // A page may also send the request again by itself.
      if ((await page.outcome()) === 'alert') await page.pressDispense();
      await page.expectMessage('status');
      await counter.books.expect(await page.asSent(request));
    },
  },
];
