import type { GatewayCore } from '../core/gateway-core.js';
import type { Account } from './account.js';
import type { NotificationTopic } from './notifier.js';
import type { TradeBook } from './trade-book.js';

/** The state of one running simulator, as its methods and routes see it. */
export interface Simulation {
  core: GatewayCore<NotificationTopic>;
  account: Account;
  trades: TradeBook;
}
