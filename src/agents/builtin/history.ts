import type { ModelMessage, ToolResultPart, UserContent } from 'ai';
import { SCREENSHOT_TYPE, type ToolCall, type ToolResult } from '../transcript.js';
import { CHARACTERS_PER_TOKEN } from '../usage.js';
import type { Connection } from './connection.js';

export interface CallResult extends ToolResult {
  call: ToolCall;
}

const MAX_SCREENSHOTS = 20;
/** Many go at once, because each change to the history spoils the provider's cache of it. */
const SCREENSHOTS_AFTER_PRUNING = 5;
const PRUNED_NOTE = '[This screenshot is no longer shown. Take another if you need it.]';

const TOKENS_PER_SCREENSHOT = 1500;

/** The conversation as the model is sent it. It loses nothing but old screenshots. */
export class History {
  readonly #imagesInResults: boolean;
  readonly #entries: (ModelMessage | CallResult[])[] = [];
  /** The results that still show their screenshot, oldest first. */
  readonly #illustrated: CallResult[] = [];

  constructor({ imagesInResults }: Pick<Connection, 'imagesInResults'>) {
    this.#imagesInResults = imagesInResults ?? true;
  }

  add(...messages: ModelMessage[]): void {
    this.#entries.push(...messages);
  }

  addResults(results: readonly CallResult[]): void {
    const copies = results.map((result) => ({ ...result }));
    const unseen = copies.filter(({ screenshot }) => screenshot);
    this.#entries.push(copies);
    this.#illustrated.push(...unseen);
    if (this.#illustrated.length <= MAX_SCREENSHOTS) return;
    const kept = Math.min(Math.max(unseen.length, SCREENSHOTS_AFTER_PRUNING), MAX_SCREENSHOTS);
    for (const result of this.#illustrated.splice(0, this.#illustrated.length - kept)) {
      result.screenshot = undefined;
      result.text += `\n${PRUNED_NOTE}`;
    }
  }

  messages(): ModelMessage[] {
    return this.#entries.flatMap((entry) => (Array.isArray(entry) ? this.#messagesFor(entry) : entry));
  }

  /** Keeps the token limit in force on a server that reports no usage. The estimate is never reported. */
  estimateTokens(): number {
    const words = this.#entries.map((entry) => (Array.isArray(entry) ? entry.map(textPart) : entry));
    const textTokens = Math.ceil(JSON.stringify(words).length / CHARACTERS_PER_TOKEN);
    return textTokens + this.#illustrated.length * TOKENS_PER_SCREENSHOT;
  }

  #messagesFor(results: readonly CallResult[]): ModelMessage[] {
    if (this.#imagesInResults) return [{ role: 'tool', content: results.map(illustratedPart) }];
    const messages: ModelMessage[] = [{ role: 'tool', content: results.map(textPart) }];
    const images = results.flatMap(imageParts);
    return images.length > 0 ? [...messages, { role: 'user', content: images }] : messages;
  }
}

function textPart({ call, text }: CallResult): ToolResultPart {
  return {
    type: 'tool-result',
    toolCallId: call.id,
    toolName: call.name,
    output: { type: 'text', value: text },
  };
}

function illustratedPart(result: CallResult): ToolResultPart {
  const { text, screenshot } = result;
  if (!screenshot) return textPart(result);
  const image = {
    type: 'image-data',
    mediaType: SCREENSHOT_TYPE,
    data: screenshot.toString('base64'),
  } as const;
  return { ...textPart(result), output: { type: 'content', value: [{ type: 'text', text }, image] } };
}

function imageParts({ call, screenshot }: CallResult): Exclude<UserContent, string> {
  if (!screenshot) return [];
  return [
    { type: 'text', text: `The screenshot from call ${call.id}:` },
    { type: 'image', mediaType: SCREENSHOT_TYPE, image: screenshot },
  ];
}
