import { ALIPAY_SCHEMA } from './schema/alipay.ts';
import { CINEMA_SCHEMA } from './schema/cinema.ts';

export const MIGRATIONS: readonly string[] = [CINEMA_SCHEMA, ALIPAY_SCHEMA];
