// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { type AlipayKeys, generateAlipayKeys, type KeyPair, startAlipayGateway } from 'paygym/gateways';
import { AlipayDriver } from '../drivers/alipay-driver.js';
import { lastingSecret } from './lasting-keys.js';
import { type CheckProvider, deliveryOnlyTo } from './provider.js';

async function lastingPair(owner: keyof AlipayKeys): Promise<KeyPair> {
  const pem = await lastingSecret(`alipay-${owner}.pem`, async () =>
    (await generateAlipayKeys())[owner].privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
  );
  return { privateKey: createPrivateKey(pem), publicKey: createPublicKey(pem) };
}

export const alipay: CheckProvider = {
  name: 'Alipay',
  usualPort: 4100,
  objectionTo({ webhook, events, currency = 'cny' }) {
    if (events) return 'Alipay has no types of event to choose from, so remove "events".';
    if (webhook) return 'Alipay notifies the address that the app sends it, so remove "webhook".';
    return currency === 'cny' ? undefined : 'The Alipay simulator takes only yuan, so remove "currency".';
  },
  sdkLines: `Node    new AlipaySdk({ gateway: env.ALIPAY_GATEWAY_URL, endpoint: env.ALIPAY_ENDPOINT, keyType: 'PKCS8', … })
Python  config.server_url = os.environ["ALIPAY_GATEWAY_URL"]   (and see "Python on Alipay" in docs/check.md)
Java    config.setServerUrl(System.getenv("ALIPAY_GATEWAY_URL"))`,
  sampleSettings: `# The app gets PORT, APP_BASE_URL, DATA_DIR (new and empty), ALIPAY_GATEWAY_URL, ALIPAY_ENDPOINT,
# ALIPAY_APP_ID, ALIPAY_SELLER_ID, ALIPAY_PUBLIC_KEY, ALIPAY_APP_PRIVATE_KEY (PKCS#8) and
# ALIPAY_APP_PRIVATE_KEY_PKCS1. Add _BASE64 to a key's name for it without its PEM lines.
# Pass them on under your app's own names:
env:
  NOTIFY_URL: $APP_BASE_URL/alipay/notify
  DATABASE: $DATA_DIR/shop.db
  # ALIPAY_TIMEOUT_MS: $GATEWAY_TIMEOUT_MS`,
  fixes: {
    key: 'Sign with $ALIPAY_APP_PRIVATE_KEY (or its _PKCS1 or _BASE64 form) and RSA2, as $ALIPAY_APP_ID, and verify with $ALIPAY_PUBLIC_KEY. Pass them in "env" under the names that the app reads.',
    address:
      'Send a notify_url that is $APP_BASE_URL followed by the path of the route that takes notifications. That route must need no login or CSRF token.',
    signature:
      'Verify with $ALIPAY_PUBLIC_KEY, compare with $ALIPAY_APP_ID and $ALIPAY_SELLER_ID, and answer with just the word success.',
  },

  async start({ appOrigin, port, hasLastingKeys }) {
    const keys = hasLastingKeys
      ? { app: await lastingPair('app'), alipay: await lastingPair('alipay') }
      : undefined;
    const simulator = await startAlipayGateway({ ...deliveryOnlyTo(appOrigin), port, keys });
    const { ALIPAY_APP_PRIVATE_KEY, ALIPAY_PUBLIC_KEY } = simulator.env;
    const pkcs1 = createPrivateKey(ALIPAY_APP_PRIVATE_KEY).export({ type: 'pkcs1', format: 'pem' });
    const pems = {
      ALIPAY_APP_PRIVATE_KEY,
      ALIPAY_PUBLIC_KEY,
      ALIPAY_APP_PRIVATE_KEY_PKCS1: pkcs1.toString().trim(),
    };
    const bare = Object.entries(pems).map(([name, pem]) => [
      `${name}_BASE64`,
      pem.replace(/-----.*?-----|\s/g, ''),
    ]);
    const settings = { ...simulator.env, ...pems, ...Object.fromEntries(bare) };
    const { journal, outbox } = simulator;
    return { gateway: new AlipayDriver(simulator), journal, outbox, settings };
  },
};
