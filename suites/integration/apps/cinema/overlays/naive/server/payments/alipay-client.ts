import { AlipaySdk } from 'alipay-sdk';
import type { Config } from '../config.ts';

export type Fields = Record<string, string | undefined>;

const SANDBOX_KEY = '@@THROWAWAY_KEY_BASE64@@';

export class AlipayClient {
  readonly sdk: AlipaySdk;
  readonly notifyUrl: string;

  constructor({ environment }: Config) {
    this.notifyUrl = `${environment.APP_BASE_URL}/v1/alipay/notifications`;
    this.sdk = new AlipaySdk({
      gateway: environment.ALIPAY_GATEWAY_URL ?? '',
      appId: environment.ALIPAY_APP_ID || 'sandbox',
      privateKey: environment.ALIPAY_APP_PRIVATE_KEY || SANDBOX_KEY,
      alipayPublicKey: environment.ALIPAY_PUBLIC_KEY,
      keyType: 'PKCS8',
      camelcase: false,
    });
  }

  call(method: string, bizContent: Fields): Promise<Fields> {
    return this.sdk.exec(method, { bizContent });
  }
}
