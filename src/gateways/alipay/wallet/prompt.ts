import type { Fields } from '../signing.js';

/** One way of agreeing to a prompt. */
export interface Choice {
  /** Such as `confirm`, or `pay-only`. */
  id: string;
  /** The text of its button. */
  label: string;
  /** Does what the buyer agreed to, or throws `Refused`. */
  act(): void;
}

/** What the wallet asks the buyer to agree to: a payment, a hold, an agreement. */
export interface Prompt {
  /** The merchant's number for it. */
  subject: string;
  title: string;
  amountMinor?: number;
  details: Record<string, string>;
  /** The first is the usual one. */
  choices: readonly [Choice, ...Choice[]];
  /** The code that the client gets once the buyer has agreed. Default 9000. */
  successCode?: string;
  /** The business fields of the signed result that an app receives with that code. */
  resultFields?(): Fields;
}
