import { sign } from 'node:crypto';
import { AlipayRequestError, type AlipaySdk } from 'alipay-sdk';
import { test } from 'vitest';
import type { AlipayGateway } from '../../../src/gateways/index.js';
import { createSdk, type Protocol } from '../world.js';
import type { Fields, SdkClient, SdkRequest } from './client.js';
import { expectConformance } from './story.js';

const V3_GETS = ['alipay.user.agreement.query', 'alipay.data.dataservice.bill.downloadurl.query'];

function nodeClient(gateway: AlipayGateway, protocol: Protocol): SdkClient {
  const { certificates, aesKey, env } = gateway;
  const sdk = createSdk(gateway, {
    encryptKey: aesKey,
    ...(certificates && {
      alipayPublicKey: undefined,
      appCertContent: certificates.app.pem,
      alipayPublicCertContent: certificates.alipay.pem,
      alipayRootCertContent: certificates.root.pem,
    }),
  });
  const flatten = ({ content, parameters }: SdkRequest): Fields => {
    return { ...parameters, ...(content && { bizContent: content }) };
  };
  return {
    execute(request) {
      return protocol === 'v3'
        ? curl(sdk, request)
        : sdk.exec(request.method, flatten(request), { validateSign: true });
    },
    link: async (request) => sdk.pageExecute(request.method, 'GET', flatten(request)),
    form: async (request) => sdk.pageExecute(request.method, 'POST', flatten(request)),
    orderString: async (request) => sdk.sdkExecute(request.method, flatten(request)),
    // This SDK exports no function that signs plain fields.
    async sign(fields) {
      const pairs = Object.entries(fields).map(([name, value]) => `${name}=${value}`);
      return sign('sha256', Buffer.from(pairs.sort().join('&')), env.ALIPAY_APP_PRIVATE_KEY).toString(
        'base64',
      );
    },
    verify: async (notification) => sdk.checkNotifySignV2(notification),
  };
}

async function curl(sdk: AlipaySdk, { method, content, parameters }: SdkRequest): Promise<Fields> {
  const path = `/v3/${method.replaceAll('.', '/')}`;
  const fields = { ...content, ...parameters };
  try {
    const reply = V3_GETS.includes(method)
      ? await sdk.curl<Fields>('GET', path, { query: fields as Record<string, string> })
      : await sdk.curl<Fields>('POST', path, { body: fields, needEncrypt: true });
    return reply.data;
  } catch (error) {
    const isRefusal = error instanceof AlipayRequestError && (error.responseHttpStatus ?? 0) >= 400;
    if (isRefusal) return { sub_code: error.code };
    throw error;
  }
}

test("Alipay's Node SDK uses all nine products on the form gateway, with keys", async () => {
  await expectConformance({}, (gateway) => nodeClient(gateway, 'form'));
});

test("Alipay's Node SDK uses all nine products on API v3, with certificates and AES", async () => {
  await expectConformance({ certificates: true, aes: true }, (gateway) => nodeClient(gateway, 'v3'));
});
