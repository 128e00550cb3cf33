import type { Simulation } from '../simulation.js';
import type { Trade } from '../trade.js';
import type { Prompt } from '../wallet/prompt.js';
import type { BusinessFields } from './business-fields.js';

/** An authenticated request, the same whichever protocol carried it. */
export interface Call {
  method: string;
  fields: BusinessFields;
  notifyUrl: string | undefined;
  returnUrl: string | undefined;
  /** The gateway's address as the caller knows it, which may be a forwarded one. */
  origin: string;
}

/** Called by the merchant's server, on the form gateway or API v3. */
export interface ServerMethod {
  caller: 'server';
  /** The HTTP verb of its v3 path. */
  verb: 'GET' | 'POST';
  /** Its family's code for an unknown result. Default ACQ.SYSTEM_ERROR. */
  systemErrorCode?: string;
  run(call: Call, simulation: Simulation): Record<string, unknown>;
}

/** Signed by the merchant and presented by the buyer's browser, on the form gateway only. */
export interface BrowserMethod {
  caller: 'browser';
  open(call: Call, simulation: Simulation): Trade;
}

/** Signed by the merchant as an order string or a link, and opened in the buyer's wallet. */
export interface WalletMethod {
  caller: 'wallet';
  /** May run again for the same string, as when the buyer cancels and tries once more. */
  present(call: Call, simulation: Simulation): Prompt;
  /** What its v3 path does, if it has one. */
  overV3?: ServerMethod;
}

export type Method = ServerMethod | BrowserMethod | WalletMethod;
