import type { GatewayCore } from '../core/gateway-core.js';
import type { Account } from './account.js';
import type { NotificationTopic } from './notifier.js';
import type { ProductBooks } from './product-books.js';
import type { TradeBook } from './trade-book.js';
import type { QrCodes } from './wallet/qr-codes.js';

/** The state of one running simulator, as its methods and routes see it. */
export interface Simulation extends ProductBooks {
  core: GatewayCore<NotificationTopic>;
  account: Account;
  trades: TradeBook;
  qrCodes: QrCodes;
  hasOwnProcess: boolean;
}
