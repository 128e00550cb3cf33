// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { shop } from './001-shop.ts';
import { stripe } from './002-stripe.ts';

/** Applied in order, once each. Only ever add to the end. */
export const migrations: readonly string[] = [shop, stripe];
