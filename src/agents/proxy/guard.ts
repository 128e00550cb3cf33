// Keeps a request to the chosen model, and closes the ways out of the sandbox that lead through the provider.
import { isObject, type JsonObject } from '../../support/json.js';
import { clip } from '../../support/text.js';
import { listOf, objectOf, stringOf } from '../loose-json.js';
import type { WireFormatName } from '../providers.js';
import { Refusal } from './refusal.js';
import { geminiName } from './routes.js';

/** Fields that choose another model or another price. They are left out. */
const DROPPED_FIELDS = /^(models?|route|.*fallback.*|servicetier|speed|inferencegeo)$/;

/** Fields that make the provider search, fetch, run code, use stored content or call another server. */
const REFUSED_FIELDS = new Set(
  [
    ...['web_search_options', 'search_parameters', 'enable_search', 'data_sources', 'plugins', 'mcp_servers'],
    ...['container', 'background', 'prompt', 'preset', 'conversation', 'cached_content', 'environment'],
    ...['api_base', 'base_url', 'user_config', 'extra_body', 'chat_template'],
  ].map(plain),
);

/** The fields that can hold content or tools. */
const CONTENT_FIELDS = /^(messages|input|contents|system|systeminstruction|instructions|tools)$/;

/** The tools that the client runs. Any other is refused, so a provider's new tool is too. */
const CLIENT_TOOLS: Record<Exclude<WireFormatName, 'gemini'>, RegExp> = {
  chat: /^(function|custom)$/,
  messages: /^(custom|(bash|text_editor|computer|memory)_\d{8})$/,
  responses: /^(function|custom|namespace|local_shell|apply_patch|computer|computer_use_preview)$/,
};

const INLINE_SOURCES = ['base64', 'text', 'content'];

/** The body to send on. Throws a `Refusal` for one that must not be sent. */
export function guardRequest(format: WireFormatName, body: JsonObject, modelId: string): JsonObject {
  const kept: [string, unknown][] = [];
  for (const [field, value] of Object.entries(body)) {
    const name = plain(field);
    if (DROPPED_FIELDS.test(name)) continue;
    if (REFUSED_FIELDS.has(name) && isSet(value)) throw refusalOf(`"${field}"`);
    if (CONTENT_FIELDS.test(name)) checkField(format, name, value);
    if (name === 'generatecontentrequest') {
      kept.push([field, { ...guardRequest(format, objectOf(value), modelId), model: geminiName(modelId) }]);
    } else kept.push([field, value]);
  }
  const guarded = Object.fromEntries(kept);
  if (format === 'gemini') return guarded;
  if (format === 'chat' && body.stream) {
    guarded.stream_options = { ...objectOf(body.stream_options), include_usage: true };
  }
  return { ...guarded, model: modelId };
}

/** Gemini reads two spellings of a field, and some servers ignore letter case. */
function plain(field: string): string {
  return field.normalize('NFKC').toLowerCase().replaceAll('_', '');
}

function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== null && value !== false && value !== undefined;
}

function checkField(format: WireFormatName, name: string, value: unknown): void {
  if (name === 'tools') {
    for (const tool of listOf(value)) checkTool(format, objectOf(tool));
    return;
  }
  if (isRemote(name, value)) throw refusalOf('An image, document or file that is not inline');
  for (const child of listOf(value)) {
    if (Array.isArray(child)) checkField(format, name, child);
    if (!isObject(child)) continue;
    for (const [field, inner] of Object.entries(child)) {
      if (!isToolData(name, child, plain(field))) checkField(format, plain(field), inner);
    }
  }
}

/** A tool's arguments and its result are plain data, in which an address means nothing to the provider. */
function isToolData(parent: string, holder: JsonObject, field: string): boolean {
  if (parent === 'functioncall') return field === 'args';
  if (parent === 'functionresponse') return field === 'response';
  return field === 'arguments' || (field === 'input' && holder.type === 'tool_use');
}

function isRemote(name: string, value: unknown): boolean {
  if (/^(fileid|fileuri)$/.test(name)) return isSet(value);
  if (name === 'source' && isObject(value)) return !INLINE_SOURCES.includes(stringOf(value.type));
  if (typeof value !== 'string') return false;
  if (name === 'filedata') return /^(?!data:)[^,]*:/.test(value);
  return /^(image|file|video|audio|document)?url$/.test(name) && !value.startsWith('data:');
}

function checkTool(format: WireFormatName, tool: JsonObject): void {
  if (format === 'gemini') {
    const other = Object.keys(tool).find((field) => plain(field) !== 'functiondeclarations');
    if (other !== undefined) throw refusalOf(`The tool "${clip(other, 100)}"`);
    return;
  }
  const type = tool.type ?? 'custom';
  const runsInClient =
    (typeof type === 'string' && CLIENT_TOOLS[format].test(type)) ||
    (type === 'tool_search' && tool.execution === 'client') ||
    (type === 'shell' && objectOf(tool.environment).type === 'local');
  if (!runsInClient) throw refusalOf(`The tool ${clip(JSON.stringify(type), 100)}`);
  checkField(format, 'tools', tool.tools);
}

function refusalOf(subject: string): Refusal {
  return new Refusal(
    `${subject} is not allowed: the provider may only run the model on what the request holds.`,
  );
}
