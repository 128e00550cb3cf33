export const PROVIDER_NAMES = ['anthropic', 'openai', 'google', 'openrouter', 'compatible'] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

/** Anthropic Messages, OpenAI Responses, Chat Completions and Gemini. */
export type WireFormatName = 'messages' | 'responses' | 'chat' | 'gemini';

export interface Provider {
  /** What its servers speak, the preferred one first. */
  formats: readonly WireFormatName[];
  /** The first one that is set is used. */
  keyVariables: readonly [string, ...string[]];
  keyRequired: boolean;
  /** Undefined when the user must give one. */
  baseUrl: string | undefined;
}

export const PROVIDERS: Readonly<Record<ProviderName, Provider>> = {
  anthropic: {
    formats: ['messages'],
    keyVariables: ['ANTHROPIC_API_KEY'],
    keyRequired: true,
    baseUrl: 'https://api.anthropic.com/v1',
  },
  openai: {
    formats: ['responses', 'chat'],
    keyVariables: ['OPENAI_API_KEY'],
    keyRequired: true,
    baseUrl: 'https://api.openai.com/v1',
  },
  google: {
    formats: ['gemini'],
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
    keyRequired: true,
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
  },
  openrouter: {
    formats: ['chat', 'messages', 'responses'],
    keyVariables: ['OPENROUTER_API_KEY'],
    keyRequired: true,
    baseUrl: 'https://openrouter.ai/api/v1',
  },
  // Its own variable, so that another provider's key is never sent to an arbitrary server.
  compatible: {
    formats: ['chat'],
    keyVariables: ['COMPATIBLE_API_KEY'],
    keyRequired: false,
    baseUrl: undefined,
  },
};
