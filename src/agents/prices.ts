import { z } from 'zod';
import { UsageError } from '../support/errors.js';
import { type CallUsage, splitInput } from './usage.js';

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

/** What one call cost in US dollars, or undefined when that is unknown. */
export type Pricer = (usage: CallUsage) => number | undefined;

const MILLION = 1_000_000;

/** The cost that OpenRouter reports comes first, then the user's own price, then the bundled table. */
export async function pricerFor(model: string, overrides: PriceOverrides = {}): Promise<Pricer> {
  const listed = await listedPricer(model, overrides);
  const reportsCost = model.startsWith('openrouter/');
  return (usage) => (reportsCost ? usage.reportedCostUsd : undefined) ?? listed?.(usage);
}

/** A limit on cost could not be kept for a model whose price is unknown, so such a run does not start. */
export async function assertPriced(models: Iterable<string>, overrides: PriceOverrides = {}): Promise<void> {
  for (const model of new Set(models)) {
    if (await listedPricer(model, overrides)) continue;
    throw new UsageError(
      `The price of ${model} is unknown, so a cost limit cannot be kept. ` +
        'Give it in paygym.yaml, in US dollars for a million tokens:\n' +
        `  prices:\n    ${JSON.stringify(model)}: { input: 3, output: 15 }`,
    );
  }
}

async function listedPricer(model: string, overrides: PriceOverrides): Promise<Pricer | undefined> {
  const own = Object.entries(overrides).find(([name]) => plainName(name) === plainName(model))?.[1];
  if (own) return (usage) => costAt(own, usage);
  // Any model may hide behind a name on the user's own server.
  if (model.startsWith('compatible/')) return undefined;
  // The table is large, and most commands never price a call.
  const { tablePricer } = await import('./price-table.js');
  return tablePricer(model);
}

/** One spelling for all the ways to write a model's name. */
export function plainName(model: string): string {
  return model.toLowerCase().replace(/^or\//, 'openrouter/');
}

function costAt({ input, output, cacheRead = input, cacheWrite = input }: Price, usage: CallUsage): number {
  const { fresh, read, written } = splitInput(usage);
  return (fresh * input + read * cacheRead + written * cacheWrite + usage.outputTokens * output) / MILLION;
}
