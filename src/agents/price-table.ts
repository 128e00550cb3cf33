// Only the data that ships in the package is used. It is never updated over the network.
import { calcPrice, type MatchLogic, type ModelInfo } from '@pydantic/genai-prices';
import type { Pricer } from './prices.js';
import { splitInput } from './usage.js';

/** What may follow a model's name without making it another model: a date, or "latest". */
const RELEASE_SUFFIX = /^(-?(\d{4}|\d{8}|\d{4}-\d\d-\d\d|\d\d-\d\d|\d\d-\d{4}|latest))?$/;

/** Undefined unless the table lists this very model at this provider. */
export function tablePricer(model: string): Pricer | undefined {
  const [providerId, ...rest] = model.split('/');
  const modelId = rest.join('/').toLowerCase();
  const entry = calcPrice({}, modelId, { providerId });
  if (!entry || entry.provider.id !== providerId || !isSameModel(modelId, entry.model)) return undefined;
  // The table also has entries that name no price.
  if (entry.model_price.input_mtok === undefined && !modelId.endsWith(':free')) return undefined;

  return (usage) => {
    const { read, written } = splitInput(usage);
    const tokens = {
      input_tokens: usage.inputTokens,
      cache_read_tokens: read,
      cache_write_tokens: written,
      cache_write_1h_tokens: Math.min(usage.longCacheWriteTokens ?? 0, written),
      output_tokens: usage.outputTokens,
    };
    return calcPrice(tokens, modelId, { providerId })?.total_price;
  };
}

/** The table matches by prefix and by fragment too, which would give a new model the price of an old one. */
function isSameModel(modelId: string, { id, match }: ModelInfo): boolean {
  return modelId === id.toLowerCase() || namesExactly(match, modelId);
}

function namesExactly(match: MatchLogic, modelId: string): boolean {
  if ('or' in match) return match.or.some((each) => namesExactly(each, modelId));
  if ('and' in match) return match.and.some((each) => namesExactly(each, modelId));
  if ('regex' in match) return /^\^.*\$$/.test(match.regex) && new RegExp(match.regex).test(modelId);
  return Object.values(match).some(
    (name) => modelId.startsWith(name.toLowerCase()) && RELEASE_SUFFIX.test(modelId.slice(name.length)),
  );
}
