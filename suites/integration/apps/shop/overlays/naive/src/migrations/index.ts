import { shop } from './001-shop.ts';
import { alipay } from './002-alipay.ts';

/** Applied in order, once each. Only ever add to the end. */
export const migrations: readonly string[] = [shop, alipay];
