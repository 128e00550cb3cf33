// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { AlipaySdk } from 'alipay-sdk';
import type { Config } from '../config.ts';
import { Problem } from '../problem.ts';
import { toBeijingTime, toYuan } from './formats.ts';

export type Fields = Record<string, string | undefined>;

export const NOTIFY_PATH = '/v1/alipay/notifications';

function connect({ environment }: Config): AlipaySdk | undefined {
  const { ALIPAY_ENDPOINT: endpoint, ALIPAY_APP_ID: appId, ALIPAY_SELLER_ID: sellerId } = environment;
  const privateKey = environment.ALIPAY_APP_PRIVATE_KEY?.trim();
  const alipayPublicKey = environment.ALIPAY_PUBLIC_KEY?.trim();
  if (!endpoint || !appId || !sellerId || !privateKey || !alipayPublicKey) return undefined;
  return new AlipaySdk({ endpoint, appId, privateKey, alipayPublicKey, keyType: 'PKCS8' });
}

export class AlipayClient {
  private readonly connection: AlipaySdk | undefined;

  constructor(private readonly config: Config) {
    this.connection = connect(config);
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

  /** The verified answer about this trade, if there is one. */
  async query(number: string): Promise<Fields | undefined> {
    const { sdk } = this;
    try {
      const { data } = await sdk.curl<Fields>('POST', '/v3/alipay/trade/query', {
        body: { out_trade_no: number },
      });
      return data.out_trade_no === number ? data : undefined;
    } catch (error) {
      console.warn(`No answer about trade ${number}: ${error}`);
      return undefined;
    }
  }
}
