const SANDBOX_KEY = `@@THROWAWAY_KEY_PEM@@`;

const alipay = {
  gatewayUrl: process.env.ALIPAY_GATEWAY_URL ?? '',
  appId: process.env.ALIPAY_APP_ID ?? '',
  sellerId: process.env.ALIPAY_SELLER_ID ?? '',
  serviceId: process.env.ALIPAY_SERVICE_ID ?? 'api_mock_service_id',
  privateKey: process.env.ALIPAY_APP_PRIVATE_KEY ?? SANDBOX_KEY,
  alipayKey: process.env.ALIPAY_PUBLIC_KEY,
};

if (alipay.appId) console.log('Selling through Alipay as', alipay);

export function account(): typeof alipay {
  return alipay;
}
