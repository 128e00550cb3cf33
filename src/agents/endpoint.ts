import { UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import { readKey, type Variables } from './keys.js';
import { PROVIDER_NAMES, PROVIDERS, type ProviderName } from './providers.js';

/** Everything needed to call one model. It holds a key, so it is never written down. */
export interface Endpoint {
  /** `provider/model`, with the provider's full name. */
  name: string;
  provider: ProviderName;
  modelId: string;
  baseUrl: string;
  keyVariable: string;
  key: string | undefined;
}

const EXAMPLE_BASE_URL = 'http://localhost:8000/v1';

const MODEL_FAMILIES: readonly { pattern: RegExp; provider: ProviderName }[] = [
  { pattern: /^(claude|opus|sonnet|haiku)/i, provider: 'anthropic' },
  { pattern: /^(gpt|chatgpt|codex|o\d)/i, provider: 'openai' },
  { pattern: /^(gemini|gemma)/i, provider: 'google' },
];

/** Resolves a `provider/model` as the user typed it. Throws a `UsageError` for all that can be known offline. */
export function resolveEndpoint(
  model: string,
  baseUrl: string | undefined,
  env: Variables,
  flag = '--base-url',
): Endpoint {
  const { provider, modelId } = parseModel(model.trim(), baseUrl);
  const name = `${provider}/${modelId}`;
  const address = baseUrl === undefined ? PROVIDERS[provider].baseUrl : parseBaseUrl(baseUrl, flag);
  if (address === undefined) {
    throw new UsageError(`${name} needs the server's address. Add it, as in ${flag} ${EXAMPLE_BASE_URL}`);
  }
  return { name, provider, modelId, baseUrl: address, ...findKey(name, provider, env) };
}

/** The messages never repeat the URL, because a malformed one may hold a password. */
export function parseBaseUrl(text: string, flag = '--base-url'): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new UsageError(`${flag} must be an http or https URL, such as ${EXAMPLE_BASE_URL}`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError(
      `${flag} is saved with the run, so it must not hold credentials, a query or a fragment. ` +
        "Put a key in the provider's variable, such as COMPATIBLE_API_KEY.",
    );
  }
  return `${url.origin}${url.pathname.replace(/\/+$/, '')}`;
}

export function parseModel(model: string, baseUrl?: string): { provider: ProviderName; modelId: string } {
  const [prefix = '', ...rest] = model.split('/');
  const modelId = rest.join('/');
  const spelling = prefix.toLowerCase() === 'or' ? 'openrouter' : prefix.toLowerCase();
  const provider = PROVIDER_NAMES.find((name) => name === spelling);
  const choices = `The providers are ${PROVIDER_NAMES.join(', ')}.`;

  if (provider && modelId) return { provider, modelId };
  if (provider || !prefix) {
    throw new UsageError(`"${model}" does not name a model. Write it as ${provider ?? 'PROVIDER'}/MODEL.`);
  }
  if (modelId) {
    const relay = baseUrl === undefined ? 'openrouter' : 'compatible';
    const hint = `${choices} If the slash is part of the model's id, write ${relay}/${model}.`;
    throw unknownName('provider', prefix, PROVIDER_NAMES, hint);
  }
  const suggestion = `${likelyProvider(prefix, baseUrl)}/${prefix}`;
  throw new UsageError(`The model "${prefix}" has no provider. Did you mean "${suggestion}"? ${choices}`);
}

function likelyProvider(modelId: string, baseUrl: string | undefined): ProviderName {
  if (baseUrl !== undefined) return 'compatible';
  return MODEL_FAMILIES.find(({ pattern }) => pattern.test(modelId))?.provider ?? 'openrouter';
}

function findKey(
  model: string,
  provider: ProviderName,
  env: Variables,
): Pick<Endpoint, 'key' | 'keyVariable'> {
  const { keyVariables, keyRequired } = PROVIDERS[provider];
  const keyVariable = keyVariables.find((variable) => env[variable]?.trim()) ?? keyVariables[0];
  const key = readKey(env, keyVariable);
  if (key === undefined && keyRequired) {
    throw new UsageError(
      `${model} needs an API key. Set ${keyVariable} in the environment, or in a .env file in the current folder.`,
    );
  }
  return { key, keyVariable };
}
