import { UsageError } from '../support/errors.js';
import { JINA_KEY_VARIABLE, readKey, type Variables } from './keys.js';

export const DOCS_MODES = ['offline', 'live'] as const;
export type DocsMode = (typeof DOCS_MODES)[number];

/** The services behind `--docs live`. It holds a key, so it is never written down. */
export interface LiveServices {
  searchUrl: string;
  readerUrl: string;
  readerKey: string | undefined;
}

export function resolveLiveServices(env: Variables): LiveServices {
  return {
    searchUrl: addressIn(env, 'PAYGYM_SEARCH_URL') ?? 'https://html.duckduckgo.com/html/',
    readerUrl: addressIn(env, 'PAYGYM_READER_URL') ?? 'https://r.jina.ai/',
    readerKey: readKey(env, JINA_KEY_VARIABLE),
  };
}

function addressIn(env: Variables, variable: string): string | undefined {
  const text = env[variable]?.trim();
  if (!text) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if ((url?.protocol !== 'http:' && url?.protocol !== 'https:') || url.username || url.password) {
    throw new UsageError(`${variable} must be an http or https URL without credentials.`);
  }
  return url.href;
}
