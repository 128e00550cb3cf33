// Turns amounts, days, spans and countries into the words of one language.
import { decimalsOf } from '../../payments/money.js';
import type { Day, Interval, Language, ShippingOptionView } from '../view.js';
import { CHINESE } from './copy/chinese.js';
import type { Copy, TimeUnit } from './copy/copy.js';
import { ENGLISH } from './copy/english.js';
import { FRENCH } from './copy/french.js';
import { GERMAN } from './copy/german.js';
import { JAPANESE } from './copy/japanese.js';
import { KOREAN } from './copy/korean.js';

export const COPY: Record<Language, Copy> = {
  en: ENGLISH,
  de: GERMAN,
  fr: FRENCH,
  ja: JAPANESE,
  ko: KOREAN,
  zh: CHINESE,
};

export type Money = (amountMinor: number) => string;

/** By language and currency. A formatter is slow to make. */
const moneyFormats = new Map<string, Money>();

export function moneyIn({ tag }: Copy, currency: string): Money {
  const key = `${tag} ${currency}`;
  const money = moneyFormats.get(key) ?? newMoney(tag, currency);
  moneyFormats.set(key, money);
  return money;
}

function newMoney(tag: string, currency: string): Money {
  // Intl has digit counts of its own, which would misread the minor unit of some currencies.
  const decimals = decimalsOf(currency);
  const formatter = new Intl.NumberFormat(tag, {
    style: 'currency',
    currency,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  return (amountMinor) => formatter.format(amountMinor / 10 ** decimals);
}

export function percentText({ tag }: Copy, percent: number): string {
  return (percent / 100).toLocaleString(tag, { style: 'percent', maximumFractionDigits: 6 });
}

export function dayText({ tag }: Copy, day: Day): string {
  return new Intl.DateTimeFormat(tag, { dateStyle: 'long', timeZone: 'UTC' }).format(new Date(day));
}

export function spanText({ time }: Copy, value: number, unit: TimeUnit): string {
  return time.span(String(value), unit, value === 1);
}

export function intervalText(copy: Copy, { unit, count }: Interval): string {
  return count === 1 ? copy.time.each[unit] : copy.time.every(spanText(copy, count, unit), unit);
}

export function estimateText(copy: Copy, { atLeast, atMost }: ShippingOptionView): string | null {
  if (!atLeast) return atMost && copy.time.atMost(spanText(copy, atMost.value, atMost.unit));
  const shortest = spanText(copy, atLeast.value, atLeast.unit);
  if (!atMost) return copy.time.atLeast(shortest);
  if (atLeast.unit !== atMost.unit) return `${shortest} – ${spanText(copy, atMost.value, atMost.unit)}`;
  if (atLeast.value === atMost.value) return shortest;
  return copy.time.span(`${atLeast.value}–${atMost.value}`, atMost.unit, false);
}

/** In the language's own alphabetical order. */
export function namedCountries({ tag }: Copy, codes: readonly string[]): { value: string; label: string }[] {
  const names = new Intl.DisplayNames(tag, { type: 'region' });
  const collator = new Intl.Collator(tag);
  return codes
    .map((code) => ({ value: code, label: names.of(code) ?? code }))
    .sort((first, second) => collator.compare(first.label, second.label));
}
