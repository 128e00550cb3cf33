// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AgreementGateway } from './agreements.js';
import { alipay, alipayMaker, confinedTo, PRACTICE_SEED } from './alipay.js';
import type { Provider } from './gateway.js';

/** The path of the app's gateway URL, where Alipay reports what a buyer does in the wallet. */
export const APP_GATEWAY_PATH = '/api/alipay/gateway';

export const alipayAgreements: Provider<AgreementGateway> = {
  ...alipay,

  gatewayMaker: alipayMaker(async (gateway) => {
    const { AlipayAgreementDriver } = await import('./alipay-agreement-driver.js');
    return new AlipayAgreementDriver(gateway, APP_GATEWAY_PATH);
  }),

  async startPracticeGateway(mayCall) {
    const { startAlipayGateway } = await import('paygym/gateways');
    const gateway = await startAlipayGateway({ ...confinedTo(mayCall), seed: PRACTICE_SEED });
    return {
      ...gateway,
      connectApp: (origin) => gateway.agreements.setAppGatewayUrl(`${origin}${APP_GATEWAY_PATH}`),
    };
  },
};
