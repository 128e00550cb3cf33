// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { ALIPAY_SCHEMA } from './schema/alipay.ts';
import { CINEMA_SCHEMA } from './schema/cinema.ts';
import { TRADES_SCHEMA } from './schema/trades.ts';

export const MIGRATIONS: readonly string[] = [CINEMA_SCHEMA, ALIPAY_SCHEMA, TRADES_SCHEMA];
