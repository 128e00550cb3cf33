import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { navigate } from '../../suites/integration/scenarios/steps/browsing.js';
import { launchChromium } from '../support/browser.js';

const BUTTON = `<button onclick="fetch('/sync').then(() => location.reload())">Refresh</button>`;

test('a page that reloads itself while the customer leaves it does not fail the next load', async () => {
  let heldSync: ServerResponse | undefined;
  let orderRequests = 0;
  const server = createServer((request, response) => {
    response.setHeader('content-type', 'text/html');
    if (request.url === '/sync') heldSync = response;
    else if (request.url === '/empty') response.writeHead(204).end();
    else if (request.url !== '/order') response.end(BUTTON);
    // The button's reply comes while the first request for the order is under way.
    else if (++orderRequests === 1) heldSync?.end();
    else response.end('the order');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const browser = await launchChromium();
  onTestFinished(async () => {
    await browser.close();
    server.close();
  });

  const page = await browser.newPage();
  await navigate(page, origin);
  await page.getByRole('button').click();
  await expect.poll(() => heldSync, { timeout: 20_000 }).toBeDefined();
  await navigate(page, `${origin}/order`);
  expect(await page.innerText('body')).toBe('the order');
  expect(orderRequests).toBeGreaterThan(1);
  await expect(navigate(page, `${origin}/empty`)).rejects.toThrow('ERR_ABORTED');
});
