// Every answer of the Alipay simulator costs one RSA signature, so bare signing is the rate to compare it with.
import { AlipaySdk } from 'alipay-sdk';
import { type Figure, inTurns, median, rsaSignaturesPerSecond, summary } from './measure.js';
import { type Load, requestsPerSecond, withProcesses } from './servers.js';

const ROUNDS = 7;
const REQUESTS = 2000;
const TARGET_SHARE = 0.7;

export function benchAlipay(): Promise<Figure[]> {
  return withProcesses([['dist/src/cli/main.js', 'gateway', 'alipay', '--json']], async ([server]) => {
    const query = await signedQuery(server?.env ?? {});
    const answering = (): Promise<number> => requestsPerSecond(query, REQUESTS);
    const signing = async (): Promise<number> => rsaSignaturesPerSecond();
    await answering();
    const [answers = [], signatures = []] = await inTurns([answering, signing], ROUNDS, (time) => time());
    const share = median(answers) / median(signatures);
    return [
      { name: 'trade queries, verified and answered', value: summary(answers, 'a second') },
      { name: 'bare signatures on one core', value: summary(signatures, 'a second') },
      {
        name: 'the first as a share of the second',
        value: `${Math.round(share * 100)}%`,
        target: `${TARGET_SHARE * 100}%`,
        isMet: share >= TARGET_SHARE,
      },
    ];
  });
}

/** Opens a trade, and has the official SDK sign a query for it. */
async function signedQuery(env: Record<string, string>): Promise<Load> {
  const url = env.ALIPAY_GATEWAY_URL ?? '';
  const sdk = new AlipaySdk({
    gateway: url,
    appId: env.ALIPAY_APP_ID ?? '',
    privateKey: env.ALIPAY_APP_PRIVATE_KEY ?? '',
    keyType: 'PKCS8',
  });
  const trade = { outTradeNo: 'bench-1' };
  const order = { ...trade, totalAmount: '8.80', subject: 'Tea', productCode: 'FAST_INSTANT_TRADE_PAY' };
  await fetch(sdk.pageExecute('alipay.trade.page.pay', 'GET', { bizContent: order }));
  return {
    url,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: sdk.sdkExecute('alipay.trade.query', { bizContent: trade }),
    verifyBody: (body) => String(body).includes('WAIT_BUYER_PAY'),
  };
}
