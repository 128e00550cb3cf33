import type { WireFormatName } from '../providers.js';
import { chat } from './formats/chat.js';
import type { WireFormat } from './formats/format.js';
import { gemini } from './formats/gemini.js';
import { messages } from './formats/messages.js';
import { responses } from './formats/responses.js';

export const FORMATS: Readonly<Record<WireFormatName, WireFormat>> = { chat, gemini, messages, responses };

export interface Route {
  format: WireFormatName;
  /** Counting tokens is free, and nothing depends on it. */
  purpose: 'generate' | 'count';
  /** Beneath the provider's base URL. No part of it comes from the request. */
  path: string;
}

const FIXED_ROUTES: readonly Route[] = [
  { format: 'chat', purpose: 'generate', path: '/chat/completions' },
  { format: 'messages', purpose: 'generate', path: '/messages' },
  { format: 'messages', purpose: 'count', path: '/messages/count_tokens' },
  { format: 'responses', purpose: 'generate', path: '/responses' },
  { format: 'responses', purpose: 'generate', path: '/responses/compact' },
  { format: 'responses', purpose: 'count', path: '/responses/input_tokens' },
];

const GEMINI_PATH = /^\/v1(?:beta)?\/models\/[^:]+:(generateContent|streamGenerateContent|countTokens)$/;

/** Where a POST may go, or undefined for everything that the proxy does not serve. */
export function findRoute(path: string, query: URLSearchParams, modelId: string): Route | undefined {
  const method = GEMINI_PATH.exec(path)?.[1];
  if (!method) return FIXED_ROUTES.find((route) => `/v1${route.path}` === path);
  const events = method === 'streamGenerateContent' && query.get('alt') === 'sse' ? '?alt=sse' : '';
  const purpose = method === 'countTokens' ? 'count' : 'generate';
  return { format: 'gemini', purpose, path: `/${geminiName(modelId)}:${method}${events}` };
}

/** The format's plain way to ask for a reply. */
export function plainRoute(format: WireFormatName, modelId: string): Route {
  const geminiRoute: Route = { format, purpose: 'generate', path: `/${geminiName(modelId)}:generateContent` };
  return FIXED_ROUTES.find((route) => route.format === format) ?? geminiRoute;
}

export function geminiName(modelId: string): string {
  return modelId.includes('/') ? modelId : `models/${modelId}`;
}

export function isModelList(path: string): boolean {
  return /^\/v1(beta)?\/models$/.test(path);
}

/** Made up here, so that it tells nothing about the account. It has the fields that each provider's clients read. */
export function modelList(modelId: string): object {
  const model = { id: modelId, object: 'model', type: 'model', display_name: modelId, created: 0 };
  return { object: 'list', data: [model], has_more: false, models: [{ name: geminiName(modelId) }] };
}
