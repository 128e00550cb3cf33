import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { startWorld } from './world.js';

describe('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function newPage(options: Parameters<Browser['newPage']>[0] = {}): Promise<Page> {
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    return page;
  }

  test("the SDK's form leads through the cashier and back to the shop", async () => {
    const { gateway, sdk, merchant, order } = await startWorld();
    const page = await newPage();
    await page.setContent(
      sdk.pageExecute('alipay.trade.page.pay', 'POST', order('A', { subject: '龙井茶' })),
    );
    await page.getByRole('heading', { name: '龙井茶' }).waitFor();
    expect(await page.locator('body').innerText()).toMatch(/This is a simulator.*¥50\.00/s);

    await page.getByRole('button', { name: 'Confirm payment' }).click();
    await page.getByText('Back at the shop').waitFor();
    expect(sdk.checkNotifySignV2(Object.fromEntries(new URL(page.url()).searchParams))).toBe(true);
    await gateway.outbox.idle();
    expect(merchant.notifications).toMatchObject([{ out_trade_no: 'A', trade_status: 'TRADE_SUCCESS' }]);
  });

  test('on a phone without scripts, the buyer leaves, returns and finds the order expired', async () => {
    const { gateway, link } = await startWorld();
    const page = await newPage({ viewport: { width: 340, height: 700 }, javaScriptEnabled: false });
    const origins = new Set<string>();
    page.on('request', (request) => origins.add(new URL(request.url()).origin));
    const subject = `<b>"Tea" & 'cake'</b>${'x'.repeat(100)}`;
    await page.goto(link('A', { subject }));
    expect(await page.getByRole('heading').innerText()).toBe(subject);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);

    await page.getByRole('button', { name: 'Leave without paying' }).click();
    await page.getByRole('button', { name: 'Back to the cashier' }).click();
    await page.getByRole('button', { name: 'Confirm payment' }).waitFor();
    expect(gateway.expireTrade('A')).toBe(true);
    await page.getByRole('button', { name: 'Confirm payment' }).click();
    await page.getByText('ACQ.TRADE_HAS_CLOSE').waitFor();
    expect(gateway.ledger.entries()).toEqual([]);
    expect([...origins]).toEqual([gateway.url]);
  });
});

test('one POST pays an opened order, and a second does not', async () => {
  const { gateway, sdk, order } = await startWorld();
  const pay = (): Promise<Response> =>
    fetch(`${gateway.url}/cashier/pay`, { method: 'POST', body: new URLSearchParams({ out_trade_no: 'A' }) });
  expect(await (await pay()).text()).toContain('ACQ.TRADE_NOT_EXIST');

  await fetch(
    sdk.pageExecute('alipay.trade.page.pay', 'GET', { bizContent: order('A').bizContent as object }),
  );
  expect(await (await pay()).text()).toContain('Payment complete');
  expect(await (await pay()).text()).toContain('ACQ.TRADE_HAS_SUCCESS');
  expect(gateway.ledger.entries()).toHaveLength(1);
});

test('the error page escapes the request that it quotes', async () => {
  const { link } = await startWorld();
  const response = await fetch(`${link('A')}&note=${encodeURIComponent('<script>')}`);
  const html = await response.text();
  expect(response.status).toBe(400);
  expect(html).toContain('note=&#60;script&#62;');
  expect(html).not.toContain('<script');
});
