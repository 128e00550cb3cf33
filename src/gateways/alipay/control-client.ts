import { type ControlClient, ControlConnection, sharedControlClient } from '../core/control-client.js';
import type {
  BuyerIdentity,
  CashierRequest,
  CashierResult,
  PaymentCodeOptions,
  PayOptions,
  PayResult,
} from './buyer.js';
import type { AlipayEnv } from './gateway.js';
import type { NotificationOptions, NotificationTopic, OutboxMessage } from './notifier.js';
import { type ProductControlClient, productControlClient } from './product-control-client.js';
import type { Trade } from './trade.js';
import type { WalletAnswer, WalletOutcome, WalletRequest, WalletView } from './wallet/wallet.js';

/** `AlipayControls`, from another process: the same names, returning promises. */
export interface AlipayControlClient extends ControlClient<NotificationTopic>, ProductControlClient {
  env(): Promise<AlipayEnv>;
  buyer: {
    openCashier(request: CashierRequest): Promise<CashierResult>;
    pay(outTradeNo: string, options?: PayOptions): Promise<PayResult>;
    returnUrl(outTradeNo: string): Promise<string | undefined>;
    openWallet(request: WalletRequest): Promise<WalletView>;
    answerWallet(request: WalletRequest, answer?: WalletAnswer): Promise<WalletOutcome>;
    paymentCode(options?: PaymentCodeOptions): Promise<string>;
    authCode(buyer?: string): Promise<string>;
    identity(buyer?: string): Promise<BuyerIdentity>;
  };
  trade(outTradeNo: string): Promise<Trade | undefined>;
  expireTrade(outTradeNo: string): Promise<boolean>;
  finishTrade(outTradeNo: string): Promise<boolean>;
  composeNotification(outTradeNo: string, options?: NotificationOptions): Promise<OutboxMessage>;
}

export function createAlipayControlClient(controlUrl: string): AlipayControlClient {
  const connection = new ControlConnection(controlUrl);
  const tradePath = (outTradeNo: string): string => `/trades/${encodeURIComponent(outTradeNo)}`;
  const changeTrade = async (outTradeNo: string, change: 'expire' | 'finish'): Promise<boolean> => {
    const { changed } = await connection.post<{ changed: boolean }>(`${tradePath(outTradeNo)}/${change}`);
    return changed;
  };
  return {
    ...sharedControlClient<NotificationTopic>(connection),
    ...productControlClient(connection),
    env: () => connection.get('/env'),
    buyer: {
      openCashier: (request) => connection.post('/cashier', request),
      pay: (outTradeNo, options) => connection.post(`${tradePath(outTradeNo)}/pay`, options),
      openWallet: (request) => connection.post('/wallet/open', request),
      answerWallet: (request, answer) => connection.post('/wallet/answer', { request, ...answer }),
      async paymentCode(options) {
        const { code } = await connection.post<{ code: string }>('/wallet/payment-codes', options);
        return code;
      },
      async authCode(buyer) {
        const { code } = await connection.post<{ code: string }>('/wallet/auth-codes', { buyer });
        return code;
      },
      identity: (buyer) => connection.get('/wallet/identity', { buyer }),
      async returnUrl(outTradeNo) {
        const { url } = await connection.get<{ url: string | null }>(`${tradePath(outTradeNo)}/return-url`);
        return url ?? undefined;
      },
    },
    async trade(outTradeNo) {
      const { trade } = await connection.get<{ trade: Trade | null }>(tradePath(outTradeNo));
      return trade ?? undefined;
    },
    expireTrade: (outTradeNo) => changeTrade(outTradeNo, 'expire'),
    finishTrade: (outTradeNo) => changeTrade(outTradeNo, 'finish'),
    composeNotification: (outTradeNo, options) => {
      return connection.post(`${tradePath(outTradeNo)}/notifications`, options);
    },
  };
}
