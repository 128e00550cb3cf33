import { type ControlClient, ControlConnection, sharedControlClient } from '../core/control-client.js';
import type { CashierRequest, CashierResult, PayOptions, PayResult } from './buyer.js';
import type { AlipayEnv } from './gateway.js';
import type { NotificationOptions, NotificationTopic, OutboxMessage } from './notifier.js';
import type { Trade } from './trade.js';

/** `AlipayControls`, from another process: the same names, returning promises. */
export interface AlipayControlClient extends ControlClient<NotificationTopic> {
  env(): Promise<AlipayEnv>;
  buyer: {
    openCashier(request: CashierRequest): Promise<CashierResult>;
    pay(outTradeNo: string, options?: PayOptions): Promise<PayResult>;
    returnUrl(outTradeNo: string): Promise<string | undefined>;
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
    env: () => connection.get('/env'),
    buyer: {
      openCashier: (request) => connection.post('/cashier', request),
      pay: (outTradeNo, options) => connection.post(`${tradePath(outTradeNo)}/pay`, options),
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
