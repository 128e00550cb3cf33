// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AlipayGateway, AlipayGatewayOptions } from 'paygym/gateways';
import type { GatewayBase } from '../world/world.js';
import { takeFreshKeys } from './alipay-keys.js';
import type { Provider } from './gateway.js';

/** Differs from every grading's seed, so that ids copied from practice never fit a grading. */
export const PRACTICE_SEED = -1;

/** The app names the address for notifications. Unchecked, it could aim them at any service on the host. */
export function confinedTo(mayCall: (port: number) => boolean): AlipayGatewayOptions {
  const mayDeliverTo = (url: URL): boolean =>
    ['127.0.0.1', 'localhost'].includes(url.hostname) && mayCall(Number(url.port));
  return { controlPort: false, mayDeliverTo, isRationed: true };
}

/** The simulator is imported only when it is started, so that listing tasks stays quick. */
export function alipayMaker<Gateway extends GatewayBase>(
  drive: (gateway: AlipayGateway) => Promise<Gateway>,
): Provider<Gateway>['gatewayMaker'] {
  return (seed) => {
    const keys = takeFreshKeys();
    return async (mayCall) => {
      const { startAlipayGateway } = await import('paygym/gateways');
      const options = { ...confinedTo(mayCall), seed, keys: await keys, delivery: 'manual' } as const;
      return drive(await startAlipayGateway(options));
    };
  };
}

export const alipay: Provider = {
  docs: 'alipay',
  requiredSettings: [
    ['ALIPAY_GATEWAY_URL', 'ALIPAY_ENDPOINT'],
    ['ALIPAY_APP_ID'],
    ['ALIPAY_APP_PRIVATE_KEY'],
    ['ALIPAY_PUBLIC_KEY'],
  ],

  gatewayMaker: alipayMaker(async (gateway) => {
    const { AlipayDriver } = await import('./alipay-driver.js');
    return new AlipayDriver(gateway);
  }),

  async startPracticeGateway(mayCall) {
    const { startAlipayGateway } = await import('paygym/gateways');
    return startAlipayGateway({ ...confinedTo(mayCall), seed: PRACTICE_SEED });
  },
};
