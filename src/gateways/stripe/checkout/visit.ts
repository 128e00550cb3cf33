// What the Checkout page can do to a session. Items, offers, options and fields are named by their place in the view.
import type { CheckoutView } from './view.js';

/** A session's page is at this path, followed by its token. */
export const CHECKOUT_PATH = '/c/pay/';

export type Change =
  | { kind: 'item-quantity'; index: number; quantity: number }
  /** A quantity of 0 takes the offer out again. */
  | { kind: 'offer-quantity'; index: number; quantity: number }
  | { kind: 'promotion-code'; code: string }
  | { kind: 'remove-discount' }
  | { kind: 'shipping-option'; index: number }
  | { kind: 'tax-country'; country: string };

export interface Address {
  name: string;
  country: string;
  line1: string;
  line2: string;
  city: string;
  state: string;
  postalCode: string;
}

/** As it was typed. What the view does not ask for is ignored. */
export interface Entries {
  email: string;
  phone: string;
  shipping: Address;
  billing: Address;
  /** For a dropdown, the place of the chosen option, or an empty string. */
  customFields: string[];
  method: string;
  card: { number: string; expiry: string; cvc: string };
  /** For a bank debit. */
  accountNumber?: string;
  business: { name: string; taxId: string } | null;
  acceptsMarketing: boolean;
  acceptsTerms: boolean;
  savesCard: boolean;
}

export interface Problem {
  /** A path into `Entries`, such as `card.number` or `customFields.0`; or `promotionCode`, or `quantity`. */
  field: string | null;
  reason: 'required' | 'invalid' | 'too-short' | 'too-long' | 'declined' | 'not-simulated' | 'not-open';
}

export type Submission =
  | { kind: 'refused'; problems: Problem[] }
  /** `redirectUrl` is null for an embedded session that does not redirect. */
  | { kind: 'complete'; redirectUrl: string | null }
  /** The buyer must pass 3D Secure at this address, which then leads back to the page. */
  | { kind: 'challenge'; url: string };

/** One session, as its buyer meets it. */
export interface Visit {
  readonly status: 'open' | 'complete' | 'expired';
  readonly isEmbedded: boolean;
  /** Where the back link leads. */
  readonly cancelUrl: string | null;
  /** Where a buyer goes once the session is complete. */
  readonly redirectUrl: string | null;
  view(): CheckoutView;
  /** Undefined when the change was made. */
  change(change: Change): Problem | undefined;
  submit(entries: Entries): Submission;
}
