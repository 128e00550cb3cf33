// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { AlipaySdk } from 'alipay-sdk';
import { Problem } from '../domain/problem.ts';
import { wholeNumber } from '../settings.ts';

export type Fields = Readonly<Record<string, string | undefined>>;

export type Answer =
  | { kind: 'ok'; fields: Fields }
  | { kind: 'refused'; code: string }
  /** The call may or may not have taken effect. */
  | { kind: 'unknown' };

export const PRODUCT_CODE = 'PREAUTH_PAY';
export const NOTIFY_PATH = '/alipay/notifications';

interface Account {
  sdk: AlipaySdk;
  appId: string;
  sellerId: string;
}

function readAccount(timeout: number): Account | undefined {
  const gateway = process.env.ALIPAY_GATEWAY_URL;
  const appId = process.env.ALIPAY_APP_ID;
  const sellerId = process.env.ALIPAY_SELLER_ID;
  const privateKey = process.env.ALIPAY_APP_PRIVATE_KEY?.trim();
  const alipayPublicKey = process.env.ALIPAY_PUBLIC_KEY?.trim();
  // Without Alipay's key the SDK would skip verifying replies.
  if (!gateway || !appId || !sellerId || !privateKey || !alipayPublicKey) return undefined;
  const keys = { privateKey, alipayPublicKey, keyType: 'PKCS8' } as const;
  return { appId, sellerId, sdk: new AlipaySdk({ ...keys, gateway, appId, timeout, camelcase: false }) };
}

function classify(fields: Fields): Answer {
  if (fields.code === '10000') return { kind: 'ok', fields };
  const code = fields.sub_code ?? '';
  // A system error comes under the same code as a refusal, but says nothing about what happened.
  const isRefusal = fields.code === '40004' && !code.endsWith('SYSTEM_ERROR');
  return isRefusal ? { kind: 'refused', code } : { kind: 'unknown' };
}

/** Everything that passes between the firm and Alipay is signed or verified here. */
export class AlipayClient {
  readonly #timeoutMs = wholeNumber(process.env, 'ALIPAY_TIMEOUT_MS', 5000);
  readonly #account = readAccount(this.#timeoutMs);
  readonly #notifyUrl: string;

  constructor(baseUrl: string) {
    this.#notifyUrl = new URL(NOTIFY_PATH, baseUrl).href;
  }

  requireAccount(): Account {
    if (!this.#account) throw new Problem('unavailable', 'Alipay is not available.');
    return this.#account;
  }

  async call(method: string, bizContent: Record<string, string>): Promise<Answer> {
    const { sdk } = this.requireAccount();
    let timer: NodeJS.Timeout | undefined;
    // The SDK's own timeout is coarse, and starts again for each part of a slow reply.
    const deadline = new Promise<never>((_resolve, reject) => {
      timer = setTimeout(() => reject(new Error('it did not answer in time')), this.#timeoutMs);
    });
    try {
      const reply = sdk.exec(method, { bizContent, notifyUrl: this.#notifyUrl }, { validateSign: true });
      return classify(await Promise.race([reply, deadline]));
    } catch (error) {
      console.warn(`${method} has no usable answer: ${error}`);
      return { kind: 'unknown' };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Whether Alipay signed this notification, for this firm's application and account. */
  isForUs(fields: Fields): boolean {
    const { sdk, appId, sellerId } = this.requireAccount();
    if (fields.sign_type !== 'RSA2' || !sdk.checkNotifySignV2({ ...fields })) return false;
    if (fields.app_id !== appId) return false;
    // A notification about a captured trade names the account differently.
    return (fields.payee_user_id ?? fields.seller_id) === sellerId;
  }
}
