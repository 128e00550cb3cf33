import { UsageError } from '../../support/errors.js';
import { type GatewayControls, GatewayCore, type GatewayOptions } from '../core/gateway-core.js';
import type { GatewayEvent } from '../core/watchers.js';
import { createPayingAgent, type PayingAgent } from './a2m/agent.js';
import { Account } from './account.js';
import { AGREEMENT_TOPICS } from './agreements/agreement.js';
import { type AgreementControls, createAgreementControls } from './agreements/controls.js';
import { type Buyer, createBuyer } from './buyer.js';
import type { AlipayCertificates } from './certificates/issue.js';
import { createHoldControls, type HoldControls } from './holds/controls.js';
import { HOLD_TOPICS } from './holds/hold.js';
import { type AlipayKeys, generateAlipayKeys, toPem } from './keys.js';
import { SERVER_OPERATIONS } from './methods/table.js';
import {
  NOTIFICATION_POLICY,
  type NotificationOptions,
  type NotificationTopic,
  Notifier,
  type OutboxMessage,
} from './notifier.js';
import { openProductBooks, type ProductOptions } from './product-books.js';
import { generateAesKey } from './protocols/aes.js';
import { FORM_GATEWAY_PATH } from './protocols/form.js';
import { publicRoutes } from './routes.js';
import type { Simulation } from './simulation.js';
import { DAY_MS } from './time.js';
import { TRADE_TOPICS, type Trade, type TradeStatus } from './trade.js';
import { TradeBook } from './trade-book.js';
import { QrCodes } from './wallet/qr-codes.js';

export interface AlipayGatewayOptions extends GatewayOptions, ProductOptions {
  /** Default: two new random pairs. */
  keys?: AlipayKeys;
  /** Also accept certificate mode. Default false, since issuing certificates slows the start. */
  certificates?: boolean;
  /** Also accept AES content, with a new key. Default false. */
  aes?: boolean;
  /** The statuses whose notifications are sent automatically. Default: each product's own. */
  notifyOn?: readonly TradeStatus[];
  /** How long after payment a trade becomes TRADE_FINISHED. Default 365 days. */
  refundWindowMs?: number;
  /**
   * Lets it sign the answers to queries in Node's thread pool, which uses more cores. Default false, because in a
   * shared process an answer could wait there behind slow work, such as key generation.
   */
  hasOwnProcess?: boolean;
}

/** The environment variables that an app needs. A type alias, so that it fits `Record<string, string>`. */
export type AlipayEnv = {
  ALIPAY_GATEWAY_URL: string;
  ALIPAY_ENDPOINT: string;
  ALIPAY_APP_ID: string;
  ALIPAY_SELLER_ID: string;
  /** PKCS#8 PEM. */
  ALIPAY_APP_PRIVATE_KEY: string;
  /** SPKI PEM. */
  ALIPAY_PUBLIC_KEY: string;
};

export interface AlipayControls extends GatewayControls<NotificationTopic> {
  env: AlipayEnv;
  buyer: Buyer;
  holds: HoldControls;
  agreements: AgreementControls;
  /** The agent that pays for HTTP 402 resources. */
  agent: PayingAgent;
  /** A copy of the trade as it is now. */
  trade(outTradeNo: string): Trade | undefined;
  /** Times out an unpaid trade now. False, with nothing changed, when it is in any other status. */
  expireTrade(outTradeNo: string): boolean;
  /** Moves TRADE_SUCCESS to TRADE_FINISHED now. False, with nothing changed, from any other status. */
  finishTrade(outTradeNo: string): boolean;
  /** Queues, without sending, a notification about the trade with a new notify_id. No money moves. */
  composeNotification(outTradeNo: string, options?: NotificationOptions): OutboxMessage;
}

export interface AlipayGateway extends AlipayControls {
  /** The origin of the public port, such as `http://127.0.0.1:4100`. */
  url: string;
  port: number;
  controlUrl: string | undefined;
  /** With the `certificates` option. */
  certificates: AlipayCertificates | undefined;
  /** Base64, with the `aes` option. */
  aesKey: string | undefined;
  /** Calls `watcher` at once with each thing that the simulator does from now on. It must not throw. */
  watch(watcher: (event: GatewayEvent) => void): void;
  close(): Promise<void>;
}

const PROFILE = {
  ...NOTIFICATION_POLICY,
  operations: SERVER_OPERATIONS,
  topics: [...TRADE_TOPICS, ...HOLD_TOPICS, ...AGREEMENT_TOPICS],
};

export async function startAlipayGateway(options: AlipayGatewayOptions = {}): Promise<AlipayGateway> {
  const { port = 0, controlPort = 0, seed = 0, notifyOn, hasOwnProcess = false } = options;
  const core = new GatewayCore<NotificationTopic>(PROFILE, options);
  const account = new Account(options.keys ?? (await generateAlipayKeys()), seed);
  if (options.aes) account.aesKey = generateAesKey();
  if (options.certificates) {
    const { issueCertificates } = await import('./certificates/issue.js');
    account.certificates = await issueCertificates(account.keys, account.appId);
  }
  const { clock, ledger, outbox } = core;
  const sendOn = options.delivery === 'manual' ? [] : notifyOn;
  const notifier = new Notifier({ account, clock, outbox, sendOn });
  const trades = new TradeBook({
    account,
    clock,
    ledger,
    refundWindowMs: options.refundWindowMs ?? 365 * DAY_MS,
    announce: (event) => notifier.announce(event),
  });
  const books = openProductBooks(core, account, trades, options);
  const simulation: Simulation = {
    ...books,
    qrCodes: new QrCodes(clock),
    core,
    account,
    trades,
    hasOwnProcess,
  };

  try {
    const listener = await core.listen(port, publicRoutes(simulation, options.isRationed));
    const controls = createControls(simulation, notifier, listener.url);
    const controlUrl = await core.listenForControl(controlPort, async () => {
      const { controlRoutes } = await import('./control-routes.js');
      return controlRoutes(controls);
    });
    return {
      ...controls,
      url: listener.url,
      port: listener.port,
      controlUrl,
      certificates: account.certificates,
      aesKey: account.aesKey,
      watch: (watcher) => core.watchers.add(watcher),
      close: () => core.close(),
    };
  } catch (error) {
    await core.close();
    throw error;
  }
}

function createControls(simulation: Simulation, notifier: Notifier, url: string): AlipayControls {
  const { core, account, trades } = simulation;
  const existing = (outTradeNo: string): Trade => {
    const trade = trades.byOutTradeNo(outTradeNo);
    if (trade) return trade;
    throw new UsageError(
      `There is no trade "${outTradeNo}". Open its payment link or form at the cashier first.`,
    );
  };
  return {
    ...core.controls(),
    env: {
      ALIPAY_GATEWAY_URL: `${url}${FORM_GATEWAY_PATH}`,
      ALIPAY_ENDPOINT: url,
      ALIPAY_APP_ID: account.appId,
      ALIPAY_SELLER_ID: account.sellerId,
      ALIPAY_APP_PRIVATE_KEY: toPem(account.keys.app.privateKey),
      ALIPAY_PUBLIC_KEY: toPem(account.keys.alipay.publicKey),
    },
    buyer: createBuyer(simulation),
    holds: createHoldControls(simulation),
    agreements: createAgreementControls(simulation),
    agent: createPayingAgent(simulation),
    trade: (outTradeNo) => structuredClone(trades.byOutTradeNo(outTradeNo)),
    expireTrade: (outTradeNo) => trades.close(existing(outTradeNo)),
    finishTrade: (outTradeNo) => trades.finish(existing(outTradeNo)),
    composeNotification: (outTradeNo, options = {}) => notifier.compose(existing(outTradeNo), options),
  };
}
