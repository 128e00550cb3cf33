// A stand-in for Stripe Tax: one flat rate for each country, added on top of items and shipping alike.

const PERCENT_BY_COUNTRY: ReadonlyMap<string, number> = new Map(
  Object.entries({
    AU: 10,
    CA: 5,
    CN: 13,
    DE: 19,
    ES: 21,
    FR: 20,
    GB: 20,
    IE: 23,
    IT: 22,
    JP: 10,
    KR: 10,
    NL: 21,
    US: 8,
  }),
);

/** Any other country is untaxed. */
export function taxOn(amountMinor: number, country: string | null | undefined): number {
  return Math.round((amountMinor * (PERCENT_BY_COUNTRY.get(country ?? '') ?? 0)) / 100);
}
