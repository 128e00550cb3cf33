import { invalidRequest } from '../wire/errors.js';
import { type Field, integer, refine, text } from '../wire/schema.js';

const codes = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

// Stripe's own digit counts, which differ from those of Intl.
const ZERO_DECIMAL = codes('bif clp djf gnf jpy kmf krw mga pyg rwf ugx vnd vuv xaf xof xpf');
const THREE_DECIMAL = codes('bhd jod kwd omr tnd');
const TWO_DECIMAL = codes(`
  aed afn all amd ang aoa ars aud awg azn bam bbd bdt bgn bmd bnd bob brl bsd bwp byn bzd cad cdf chf cny cop
  crc cve czk dkk dop dzd egp etb eur fjd fkp gbp gel gip gmd gtq gyd hkd hnl htg huf idr ils inr isk jmd kes
  kgs khr kyd kzt lak lbp lkr lrd lsl mad mdl mkd mmk mnt mop mur mvr mwk mxn myr mzn nad ngn nio nok npr nzd
  pab pen pgk php pkr pln qar ron rsd rub sar sbd scr sek sgd shp sle sos srd std szl thb tjs top try ttd twd
  tzs uah usd uyu uzs wst xcd xcg yer zar zmw
`);

const MAXIMUM_MINOR = 99_999_999;
const USUAL_MINIMUM_MINOR = 50;
const MINIMUMS_MINOR: Record<string, number> = {
  gbp: 30,
  aed: 200,
  myr: 200,
  pln: 200,
  ron: 200,
  dkk: 250,
  nok: 300,
  sek: 300,
  hkd: 400,
  mxn: 1000,
  thb: 1000,
  czk: 1500,
  huf: 17_500,
};

export const currency: Field<string> = refine(text(20), (given, param) => {
  const code = given.toLowerCase();
  if (TWO_DECIMAL.has(code) || ZERO_DECIMAL.has(code) || THREE_DECIMAL.has(code)) return code;
  throw invalidRequest(`"${given}" is not a supported currency. Give an ISO code such as usd.`, { param });
});

export const positiveAmount: Field<number> = integer(1);

/** The amount of something in the catalogue, which may be free. */
export const listedAmount: Field<number> = integer(0, MAXIMUM_MINOR);

export function decimalsOf(currencyCode: string): number {
  if (ZERO_DECIMAL.has(currencyCode)) return 0;
  return THREE_DECIMAL.has(currencyCode) ? 3 : 2;
}

/** Such as `13.00 USD` or `1300 JPY`. */
export function formatAmount(amountMinor: number, currencyCode: string): string {
  const decimals = decimalsOf(currencyCode);
  return `${(amountMinor / 10 ** decimals).toFixed(decimals)} ${currencyCode.toUpperCase()}`;
}

export function minimumOf(currencyCode: string): number {
  return MINIMUMS_MINOR[currencyCode] ?? USUAL_MINIMUM_MINOR;
}

export function assertChargeable(amountMinor: number, currencyCode: string, param = 'amount'): void {
  const minimumMinor = minimumOf(currencyCode);
  if (amountMinor < minimumMinor) {
    const message = `The smallest payment is ${formatAmount(minimumMinor, currencyCode)}.`;
    throw invalidRequest(message, { code: 'amount_too_small', param });
  }
  if (amountMinor > MAXIMUM_MINOR) {
    const message = `The largest payment is ${formatAmount(MAXIMUM_MINOR, currencyCode)}.`;
    throw invalidRequest(message, { code: 'amount_too_large', param });
  }
  assertWholeSteps(amountMinor, currencyCode, param);
}

export function assertWholeSteps(amountMinor: number, currencyCode: string, param = 'amount'): void {
  const stepMinor = stepOf(currencyCode);
  if (amountMinor % stepMinor !== 0) {
    throw invalidRequest(`An amount in ${currencyCode} must be a multiple of ${stepMinor}.`, { param });
  }
}

/** These currencies are sent with more digits than cards can charge. */
function stepOf(currencyCode: string): number {
  if (currencyCode === 'isk') return 100;
  return THREE_DECIMAL.has(currencyCode) ? 10 : 1;
}
