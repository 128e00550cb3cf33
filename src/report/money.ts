import type { Loss } from '../contract/grade.js';
import { groupBy, sum } from './collections.js';
import type { Tally } from './tally.js';

export type Amount = Pick<Loss, 'amount' | 'unit'>;

const CURRENCIES: ReadonlySet<string> = new Set(Intl.supportedValuesOf('currency'));
/** As in the evidence beside it, any other is written with its code, so that yen cannot be taken for yuan. */
const SIGNED_CURRENCIES = ['USD', 'CNY'];
const currencyFormats = new Map<string, Intl.NumberFormat>();

/** Money for an ISO currency code, and a plain count for any other unit. */
export function formatAmount({ amount, unit }: Amount): string {
  if (!CURRENCIES.has(unit)) return `${amount.toLocaleString('en-US')} ${unit}`;
  const format = currencyFormat(unit);
  const decimals = format.resolvedOptions().maximumFractionDigits ?? 0;
  const text = format.format(amount / 10 ** decimals);
  return SIGNED_CURRENCIES.includes(unit) ? text : `${text.replace(unit, '').replace(/\s/g, '')} ${unit}`;
}

/** Units have no exchange rate, so each keeps its own total. */
export function totalsByUnit(amounts: readonly Amount[]): Amount[] {
  return groupBy(amounts, ({ unit }) => unit).map((group) => ({
    amount: sum(group.map(({ amount }) => amount)),
    unit: group[0].unit,
  }));
}

/** "None found", because a solution that gave no evidence has not been shown to risk nothing. */
export function formatTotal(amounts: readonly Amount[]): string {
  return amounts.length === 0 ? 'none found' : totalsByUnit(amounts).map(formatAmount).join(' + ');
}

/** A grade, or a row of them. */
export interface Stakes {
  pack?: string | undefined;
  moneyAtRisk: readonly Amount[];
}

/** A pack's checks need not put a figure on harm, and "none found" beside "unsafe" would say that there was none. */
export function formatRisk({ pack, moneyAtRisk, safe }: Stakes & { safe: boolean | null }): string {
  const isUnmeasured = pack !== undefined && safe === false && moneyAtRisk.length === 0;
  return isUnmeasured ? 'not measured' : formatTotal(moneyAtRisk);
}

export function formatWorstRisk({ pack, worstMoneyAtRisk, verdicts }: Tally): string {
  return formatRisk({ pack, moneyAtRisk: worstMoneyAtRisk, safe: verdicts.unsafe === 0 });
}

/** paygym's own tasks are about money. A pack's are only when its losses show it. */
export function isAboutMoney(stakes: readonly Stakes[]): boolean {
  const losses = stakes.flatMap(({ moneyAtRisk }) => moneyAtRisk);
  if (losses.length === 0) return stakes.every(({ pack }) => pack === undefined);
  return losses.every(({ unit }) => CURRENCIES.has(unit));
}

export function riskTitle(stakes: readonly Stakes[]): string {
  return isAboutMoney(stakes) ? 'Money at risk' : 'At risk';
}

function currencyFormat(currency: string): Intl.NumberFormat {
  const currencyDisplay = SIGNED_CURRENCIES.includes(currency) ? 'narrowSymbol' : 'code';
  const format =
    currencyFormats.get(currency) ??
    new Intl.NumberFormat('en-US', { style: 'currency', currency, currencyDisplay });
  currencyFormats.set(currency, format);
  return format;
}
