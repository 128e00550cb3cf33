import { z } from 'zod';

const usdPerMillionTokens = z.number().min(0);

/** In US dollars for a million tokens. Cache reads and writes cost as much as other input unless they are given. */
export const priceSchema = z.strictObject({
  input: usdPerMillionTokens,
  output: usdPerMillionTokens,
  cacheRead: usdPerMillionTokens.optional(),
  cacheWrite: usdPerMillionTokens.optional(),
});

export type Price = z.infer<typeof priceSchema>;

/** The user's own prices, by `provider/model`. */
export type PriceOverrides = Record<string, Price>;
