// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Random } from 'paygym';
import type { Mode, SessionParams } from '../challenge.js';
import type { Shelf } from './shelf.js';

/** A challenge in the making. */
export interface Draft {
  random: Random;
  now: number;
  shelf: Shelf;
  params: SessionParams;
}

/** Each one leaves a mark on the page that no other leaves or removes, so different sets give different pages. */
export interface Feature {
  name: string;
  modes: readonly Mode[];
  /** Features that Stripe refuses beside this one, or that would hide it. One of a pair names the other. */
  excludes?: readonly string[];
  fits?(draft: Draft): boolean;
  add(draft: Draft): void;
}

export const SELLING: readonly Mode[] = ['payment', 'subscription'];
export const ANY_MODE: readonly Mode[] = [...SELLING, 'setup'];
