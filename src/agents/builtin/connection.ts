import type { LanguageModel, ModelMessage } from 'ai';
import { Agent as Dispatcher, fetch as undiciFetch } from 'undici';
import type { Endpoint } from '../endpoint.js';
import { reasoningDetailsExtractor } from './reasoning-details.js';

type ProviderOptions = NonNullable<ModelMessage['providerOptions']>;

/** A model, and the settings that its provider needs. */
export interface Connection {
  model: LanguageModel;
  /** Undefined leaves it at the model's own maximum: these APIs may refuse a figure above that. */
  maxOutputTokens?: number;
  providerOptions?: ProviderOptions;
  /** Marks the newest message as the end of the prefix to cache. */
  cacheMarker?: ProviderOptions;
  /** False where the API would otherwise make every optional argument of a tool required. */
  strictTools?: false;
  /** False for Chat Completions, where only the user's messages can hold an image. */
  imagesInResults?: false;
}

/** Room for long reasoning and a whole source file, where the API needs a figure or defaults to a small one. */
const MAX_OUTPUT_TOKENS = 32_000;

// The standard fetch gives up after five silent minutes, which a reasoning model can need. Requests have their own limit.
const dispatcher = new Dispatcher({ headersTimeout: 0, bodyTimeout: 0 });
const patientFetch: typeof undiciFetch = (url, init) => undiciFetch(url, { ...init, dispatcher });

// The SDK prints its warnings, partly to stdout, which is kept for results.
globalThis.AI_SDK_LOG_WARNINGS ??= false;

/** Loads only the provider in use. The address and the key are always passed, so the SDK looks up neither. */
export async function connect({ provider, modelId, baseUrl, key }: Endpoint): Promise<Connection> {
  const settings = { baseURL: baseUrl, apiKey: key, fetch: patientFetch as unknown as typeof fetch };
  switch (provider) {
    case 'anthropic': {
      const { createAnthropic } = await import('@ai-sdk/anthropic');
      return {
        model: createAnthropic(settings)(modelId),
        maxOutputTokens: MAX_OUTPUT_TOKENS,
        cacheMarker: { anthropic: { cacheControl: { type: 'ephemeral' } } },
      };
    }
    case 'openai': {
      const { createOpenAI } = await import('@ai-sdk/openai');
      return {
        model: createOpenAI(settings).responses(modelId),
        // Reasoning then travels in the history, encrypted, which also works for accounts that retain no data.
        providerOptions: { openai: { store: false } },
        strictTools: false,
      };
    }
    case 'google': {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      return { model: createGoogleGenerativeAI(settings)(modelId) };
    }
    case 'openrouter': {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      const openRouter = createOpenAICompatible({
        ...settings,
        name: provider,
        includeUsage: true,
        metadataExtractor: reasoningDetailsExtractor,
      });
      const caching = { openrouter: { cache_control: { type: 'ephemeral' } } };
      return {
        model: openRouter(modelId),
        maxOutputTokens: MAX_OUTPUT_TOKENS,
        providerOptions: modelId.startsWith('anthropic/') ? caching : undefined,
        imagesInResults: false,
      };
    }
    case 'compatible': {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return {
        model: createOpenAICompatible({ ...settings, name: provider, includeUsage: true })(modelId),
        imagesInResults: false,
      };
    }
  }
}
