import { UsageError } from '../../support/errors.js';
import { PROVIDER_NAMES, PROVIDERS, type ProviderName, type WireFormatName } from '../providers.js';
import type { CliAdapter } from './adapter.js';
import { CLI_ADAPTERS } from './adapters.js';

const TITLES: Readonly<Record<WireFormatName, string>> = {
  messages: 'Anthropic Messages',
  responses: 'OpenAI Responses',
  chat: 'Chat Completions',
  gemini: 'Gemini',
};

function formatBetween(adapter: CliAdapter, provider: ProviderName): WireFormatName | undefined {
  return PROVIDERS[provider].formats.find((format) => adapter.formats.includes(format));
}

/** The proxy does not translate, so a CLI and a provider need a wire format in common. */
export function sharedFormat(adapter: CliAdapter, provider: ProviderName): WireFormatName {
  const format = formatBetween(adapter, provider);
  if (format) return format;
  const titlesOf = (formats: readonly WireFormatName[]): string =>
    formats.map((each) => TITLES[each]).join(', ');
  const providers = PROVIDER_NAMES.filter((each) => formatBetween(adapter, each));
  const agents = CLI_ADAPTERS.filter((each) => formatBetween(each, provider)).map(({ name }) => name);
  const ownServer =
    provider === 'compatible'
      ? ` If your server also speaks ${titlesOf(adapter.formats)}, write ${providers[0]}/MODEL and keep --base-url.`
      : '';
  throw new UsageError(
    `${adapter.name} cannot use a model from ${provider}: it speaks ${titlesOf(adapter.formats)}, and ${provider} ` +
      `speaks ${titlesOf(PROVIDERS[provider].formats)}. Give it a model from ${providers.join(' or ')}, or run ` +
      `this one with any of: ${['builtin', ...agents].join(', ')}.${ownServer}`,
  );
}
