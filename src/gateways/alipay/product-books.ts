import type { GatewayCore, GatewayOptions } from '../core/gateway-core.js';
import { AgentPaymentBook, DEFAULT_SERVICE_ID } from './a2m/payment-book.js';
import type { Account } from './account.js';
import { AgreementBook } from './agreements/agreement-book.js';
import { agreementNotice } from './agreements/wire-fields.js';
import { HoldBook } from './holds/hold-book.js';
import { holdNotice } from './holds/wire-fields.js';
import { Notices } from './notices.js';
import type { NotificationTopic } from './notifier.js';
import { type OwnerParts, Subjects } from './subjects.js';
import { DAY_MS } from './time.js';
import type { TradeBook } from './trade-book.js';

export interface ProductOptions {
  /** How long an authorised hold lasts before its remainder is released. Default 365 days. */
  holdLifetimeMs?: number;
  /** The app's gateway URL, which is told when a buyer unsigns in the wallet. Default: none. */
  appGatewayUrl?: string;
  /** The seller's A2M service. Default `api_mock_service_id`. */
  serviceId?: string;
}

/** The state of the products that are more than a trade. */
export interface ProductBooks extends OwnerParts {
  notices: Notices;
  subjects: Subjects;
}

export function openProductBooks(
  { clock, ledger, outbox }: GatewayCore<NotificationTopic>,
  account: Account,
  trades: TradeBook,
  options: ProductOptions & GatewayOptions,
): ProductBooks {
  const notices = new Notices({ account, clock, outbox, isManual: options.delivery === 'manual' });
  const books: OwnerParts = {
    holds: new HoldBook({
      account,
      clock,
      ledger,
      lifetimeMs: options.holdLifetimeMs ?? 365 * DAY_MS,
      announce: (event) => notices.announce(holdNotice(account, event)),
    }),
    agreements: new AgreementBook(
      { account, clock, trades, announce: (event) => notices.announce(agreementNotice(account, event)) },
      options.appGatewayUrl,
    ),
    agentPayments: new AgentPaymentBook({ account, clock, ledger }, options.serviceId ?? DEFAULT_SERVICE_ID),
  };
  return { ...books, notices, subjects: new Subjects(books) };
}
