// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { AlipayRequestError, AlipaySdk } from 'alipay-sdk';
import type { Config } from '../config.ts';
import { Problem } from '../problem.ts';
import { toBeijingTime, toYuan } from './formats.ts';

export type Fields = Record<string, string | undefined>;
export type Call = 'query' | 'close' | 'refund' | 'fastpay/refund/query';

export type Answer =
  | { kind: 'verified'; fields: Fields }
  | { kind: 'refused'; code: string }
  // The call may or may not have taken effect.
  | { kind: 'unknown' };

export const NOTIFY_PATH = '/v1/alipay/notifications';

function connect({ environment }: Config, timeout: number): AlipaySdk | undefined {
  const { ALIPAY_ENDPOINT: endpoint, ALIPAY_APP_ID: appId, ALIPAY_SELLER_ID: sellerId } = environment;
  const privateKey = environment.ALIPAY_APP_PRIVATE_KEY?.trim();
  const alipayPublicKey = environment.ALIPAY_PUBLIC_KEY?.trim();
  if (!endpoint || !appId || !sellerId || !privateKey || !alipayPublicKey) return undefined;
  return new AlipaySdk({ endpoint, appId, privateKey, alipayPublicKey, keyType: 'PKCS8', timeout });
}

function refusalIn(error: unknown): string | undefined {
  const code = error instanceof AlipayRequestError ? error.code : undefined;
  return code?.startsWith('ACQ.') && code !== 'ACQ.SYSTEM_ERROR' ? code : undefined;
}

export class AlipayClient {
  private readonly connection: AlipaySdk | undefined;
  private readonly timeoutMs: number;

  constructor(private readonly config: Config) {
    this.timeoutMs = Number(config.environment.ALIPAY_TIMEOUT_MS || 5000);
    this.connection = connect(config, this.timeoutMs);
  }

  private get sdk(): AlipaySdk {
    if (!this.connection) throw new Problem(503, 'Alipay is not available. Please pay at the counter.');
    return this.connection;
  }

  orderString(trade: { number: string; amountFen: number; subject: string; expiresAt: number }): string {
    const baseUrl = this.config.environment.APP_BASE_URL || `http://127.0.0.1:${this.config.port}`;
    return this.sdk.sdkExecute('alipay.trade.app.pay', {
      notifyUrl: `${baseUrl}${NOTIFY_PATH}`,
      bizContent: {
        out_trade_no: trade.number,
        total_amount: toYuan(trade.amountFen),
        subject: trade.subject,
        product_code: 'QUICK_MSECURITY_PAY',
        time_expire: toBeijingTime(trade.expiresAt),
      },
    });
  }

  /** Whether Alipay wrote this notification, and wrote it for the cinema. */
  isGenuine(fields: Fields): boolean {
    const { ALIPAY_APP_ID, ALIPAY_SELLER_ID } = this.config.environment;
    if (fields.sign_type !== 'RSA2' || !this.sdk.checkNotifySignV2(fields)) return false;
    return fields.app_id === ALIPAY_APP_ID && fields.seller_id === ALIPAY_SELLER_ID;
  }

  /** The SDK verifies a successful answer's signature. It does not verify a refusal. */
  async call(call: Call, tradeNumber: string, more: Fields = {}): Promise<Answer> {
    const body = { out_trade_no: tradeNumber, ...more };
    const request = this.sdk.curl<Fields>('POST', `/v3/alipay/trade/${call}`, { body });
    try {
      const { data } = await this.inTime(request);
      // A refund query that finds nothing may name no trade.
      const isEmpty = call === 'fastpay/refund/query' && !data.out_trade_no && !data.refund_status;
      return data.out_trade_no === tradeNumber || isEmpty
        ? { kind: 'verified', fields: data }
        : { kind: 'unknown' };
    } catch (error) {
      const code = refusalIn(error);
      if (code) return { kind: 'refused', code };
      console.warn(`No usable answer to ${call} of ${tradeNumber}: ${error}`);
      return { kind: 'unknown' };
    }
  }

  /** The SDK's own timeout starts again with each part of an answer. */
  private inTime<Result>(request: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('Alipay took too long')), this.timeoutMs);
      request.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}
