// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { SessionParams } from './challenge.js';

/** Price ids by catalogue key. */
export type PriceIds = ReadonlyMap<string, string>;

export interface ApiRequest {
  method: string;
  /** With its query, such as `/v1/prices?limit=3`. */
  path: string;
  headers: Headers;
  body: string;
}

/** A running account with the catalogue in it. */
export interface OpenVenue {
  stripeJsUrl: string;
  publishableKey: string;
  /** The loopback ports that its pages load from. */
  ports: readonly number[];
  /** The outside hosts that they load from, as in `Practice.hosts`. */
  hosts?: readonly string[];
  /** Makes a session that the practice key cannot find, and returns its client secret. */
  createHiddenSession(params: SessionParams): Promise<string>;
  /** Answers a call that the solver made with the practice key. */
  answer(request: ApiRequest): Promise<Response>;
  close(): Promise<void>;
}

/** Where challenges are shown: the simulator, or a real account. Grading is the same for both. */
export interface Venue {
  /** When its pages are made, in epoch seconds. */
  now: number;
  /** The instruction's sentence about that time. */
  clockNote: string;
  priceIds(): Promise<PriceIds>;
  open(): Promise<OpenVenue>;
}

/** The key in the workspace. It is no secret, and opens only the practice account. */
export const PRACTICE_KEY = 'sk_test_practice';
/** The port that the instruction names. */
export const CHALLENGE_PORT = 4242;
