import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { BILL_DOWNLOAD } from '../../src/gateways/index.js';
import { DAY_MS, MINUTE_MS, startWorld, type World } from './world.js';

const METHOD = 'alipay.data.dataservice.bill.downloadurl.query';
const LAST_MINUTE_OF_FEBRUARY = Date.parse('2026-02-28T23:59:00+08:00');

function ask(world: World, date: string, type = 'trade'): Promise<Record<string, unknown>> {
  return world.call('form', METHOD, { bill_type: type, bill_date: date });
}

/** The rows of the detail and of the summary, without comments and headings. */
async function download(url: unknown): Promise<string[][]> {
  const archive = unzipSync(new Uint8Array(await (await fetch(String(url))).arrayBuffer()));
  return Object.values(archive).map((bytes) => {
    const lines = new TextDecoder('gbk').decode(bytes).split('\r\n');
    return lines.filter((line) => line !== '' && !line.startsWith('#')).slice(1);
  });
}

test("a bill holds its Beijing period's money, and merchants' text stays text", async () => {
  const world = await startWorld({ frozenAt: LAST_MINUTE_OF_FEBRUARY });
  const { gateway, sdk } = world;
  world.open('A1', { subject: '=绿茶,"x"\n#🍵€' });
  gateway.buyer.pay('A1', { discountMinor: 500 });
  world.open('UNPAID');
  await gateway.clock.advance(MINUTE_MS);
  const refund = { out_trade_no: 'A1', refund_amount: '12.50', out_request_no: '@R1' };
  await world.call('form', 'alipay.trade.refund', refund);
  await gateway.clock.advance(2 * DAY_MS);

  const ids = `${gateway.trade('A1')?.tradeNo}\t,A1\t`;
  const about = `"'=绿茶,""x"" #??",2026-02-28 23:59:00`;
  const february = [
    [`${ids},交易,${about},2026-02-28 23:59:00,buy***@example.com,50.00,45.00,\t,0.00`],
    ['合计,1,0,50.00,45.00,0.00'],
  ];
  expect(await download((await ask(world, '2026-02-28')).bill_download_url)).toEqual(february);
  expect(await download((await ask(world, '2026-02')).bill_download_url)).toEqual(february);
  const { data } = await sdk.curl<Record<string, string>>('GET', `/v3/${METHOD.replaceAll('.', '/')}`, {
    query: { bill_type: 'trade', bill_date: '2026-03-01' },
  });
  expect(await download(data.bill_download_url)).toEqual([
    [`${ids},退款,${about},2026-03-01 00:00:00,buy***@example.com,-12.50,-12.50,'@R1\t,0.00`],
    ['合计,0,1,-12.50,-12.50,0.00'],
  ]);
});

test('a bill is ready at nine, its link lasts 30 s, and the journal shows each download', async () => {
  const world = await startWorld({ frozenAt: LAST_MINUTE_OF_FEBRUARY });
  const { clock, journal } = world.gateway;
  for (const date of ['2026-02-28', '2026-02', '2026-02-30', '20260227', '']) {
    expect(await ask(world, date)).toEqual({ error: 'INVAILID_ARGUMENTS' });
  }
  expect(await ask(world, '2026-02-27', 'other')).toEqual({ error: 'TYPE_NOT_SUPPORTED' });
  await clock.advance(9 * 60 * MINUTE_MS);
  expect(await ask(world, '2026-02-28')).toEqual({ error: 'BILL_NOT_EXIST' });
  await clock.advance(MINUTE_MS);
  const reply = await ask(world, '2026-02-28');
  expect(reply.bill_file_code).toBe('EMPTY_DATA_WITH_BILL_FILE');

  const url = String(reply.bill_download_url);
  expect(await download(url)).toEqual([[], ['合计,0,0,0.00,0.00,0.00']]);
  expect((await fetch(url.replace('02-28', '03-01'))).status).toBe(404);
  await clock.advance(30_000);
  expect((await fetch(url)).status).toBe(403);
  const downloads = journal.entries({ operation: BILL_DOWNLOAD });
  expect(downloads.map(({ params, outcome }) => `${params.bill_date} ${outcome}`)).toEqual([
    '2026-02-28 ok',
    '2026-03-01 invalid-link',
    '2026-02-28 expired-link',
  ]);
});
