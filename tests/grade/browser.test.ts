import { afterAll, expect, test } from 'vitest';
import { GradingBrowser } from '../../src/grade/browser.js';
import { serveOnLoopback } from '../support/servers.js';

const browser = new GradingBrowser();
afterAll(() => browser.close());

test('a submitted page reaches the listed ports, and no other service on the host', async () => {
  const requested: string[] = [];
  const record = (name: string) =>
    serveOnLoopback((request, response) => {
      requested.push(`${name} ${request.url}`);
      response.end();
    });
  const [gateway, other] = await Promise.all([record('gateway'), record('other')]);
  const app = await serveOnLoopback((request, response) => {
    if (request.url === '/redirect') response.writeHead(302, { location: `${other.url}/redirected` });
    response.end('<link rel="icon" href="data:,">');
  });
  const page = await (await browser.openProfile([app.port, gateway.port])).newPage();
  await page.goto(app.url);

  const targets = [
    `${gateway.url}/fetch`,
    `${other.url}/fetch`,
    `http://localhost:${other.port}/by-name`,
    '/redirect',
  ];
  await page.evaluate(
    async ({ urls, socketUrl }) => {
      await Promise.allSettled(urls.map((url) => fetch(url, { mode: 'no-cors' })));
      await new Promise((resolve) => new WebSocket(socketUrl).addEventListener('close', resolve));
    },
    { urls: targets, socketUrl: `ws://127.0.0.1:${other.port}/socket` },
  );
  await expect(page.goto(`${other.url}/navigation`)).rejects.toThrow();
  expect(requested).toEqual(['gateway /fetch']);
});
