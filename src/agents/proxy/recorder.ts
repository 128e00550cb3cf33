import { createHash } from 'node:crypto';
import type { JsonObject } from '../../support/json.js';
import { listOf, objectOf } from '../loose-json.js';
import type { ToolCall, Transcript } from '../transcript.js';
import { CallIndex, callText, type RecordedCall } from './call-index.js';
import type { Reply, SentItem } from './formats/format.js';

const MAX_RECORDED_CHARACTERS = 32_000_000;
/** What a step takes beyond its text. */
const CHARACTERS_PER_ENTRY = 500;

/**
 * Writes the traffic into the transcript. Every request repeats its conversation, so only what is new is written.
 * That is decided by content and not by position, which holds through side conversations and compaction.
 */
export class Recorder {
  readonly #transcript: Transcript;
  readonly #calls = new CallIndex();
  /** By digest: the most times that a text has stood in one request. */
  readonly #seen = new Map<string, number>();
  #characters = 0;

  /** The transcript has the instruction already. */
  constructor(transcript: Transcript, instruction: string) {
    this.#transcript = transcript;
    this.#isNew('user', instruction);
  }

  /** Nothing more is written then, so nothing more may be sent. */
  isFull(): boolean {
    return this.#characters > MAX_RECORDED_CHARACTERS;
  }

  /** The request's other fields are kept too, because they can carry text to the model. */
  addRequest(items: readonly SentItem[], { tools, ...settings }: JsonObject): void {
    for (const tool of listOf(tools)) {
      if (this.#isNew('tool', JSON.stringify(tool))) this.#transcript.addToolDefinition(objectOf(tool));
    }
    for (const [field, value] of Object.entries(settings))
      this.#addAside('request_settings', { [field]: value });

    const recorded = this.#calls.match(items.filter((item) => item.kind === 'call'));
    const occurrences = new Map<string, number>();
    const open: { sent: ToolCall; call: RecordedCall }[] = [];
    for (const item of items) {
      if (this.isFull()) return;
      if (item.kind === 'call') {
        open.push({ sent: item, call: this.#addSentCall(item, recorded.get(item)) });
      } else if (item.kind === 'result') {
        const byId = item.id ? open.findIndex(({ sent }) => sent.id === item.id) : -1;
        const at = byId >= 0 ? byId : open.findIndex(({ sent }) => sent.name === item.name);
        this.#addResult(at >= 0 ? open.splice(at, 1)[0]?.call : this.#calls.newest(item.id), item.text);
      } else if (item.text.trim() !== '') {
        this.#addMessage(item.kind, item.text, occurrences);
      }
    }
  }

  addReply({ texts, reasoning, toolCalls, usage, finishReason }: Reply, costUsd: number | null): void {
    for (const pieces of [texts, reasoning]) {
      for (const text of [...pieces, pieces.join('')]) this.#seen.set(digestOf('agent', text), 1);
    }
    for (const call of toolCalls) this.#seen.set(digestOf('call', callText(call)), 1);
    this.#transcript.addAgentStep({
      message: texts.join(''),
      reasoning: reasoning.join(''),
      toolCalls: toolCalls.map((call) => ({ ...call, id: this.#calls.add(call).id })),
      usage,
      costUsd,
      extra: { finish_reason: finishReason },
    });
  }

  addNote(text: string): void {
    this.#transcript.addSystemStep(`[paygym] ${text}`);
  }

  #addMessage(kind: 'system' | 'user' | 'agent', text: string, occurrences: Map<string, number>): void {
    if (kind === 'agent') {
      if (this.#isNew(kind, text)) this.#transcript.addAgentStep({ message: text, isCopied: true });
      return;
    }
    // A second "Go on." in one conversation is a new message.
    const digest = digestOf(kind, text);
    const occurrence = (occurrences.get(digest) ?? 0) + 1;
    occurrences.set(digest, occurrence);
    if (!this.#isNew(kind, text, occurrence)) return;
    if (kind === 'system') this.#transcript.addSystemStep(text);
    else this.#transcript.addUserStep(text);
  }

  #addSentCall(sent: ToolCall, recorded: RecordedCall | undefined): RecordedCall {
    const { id, name, input } = sent;
    const isNew = this.#isNew('call', callText(sent));
    if (recorded) {
      if (isNew) this.#transcript.addAside('rewritten_calls', { id, name, input });
      return recorded;
    }
    // The program made this call up, as when it shows the model an example.
    const call = this.#calls.add(sent);
    this.#characters += CHARACTERS_PER_ENTRY + callText(sent).length;
    this.#transcript.addAgentStep({ message: '', toolCalls: [{ id: call.id, name, input }], isCopied: true });
    return call;
  }

  /** A call gets a further result when the program has rewritten the first, as in shortening old output. */
  #addResult(call: RecordedCall | undefined, text: string): void {
    const isNew = this.#isNew('result', text);
    if (!call) {
      if (isNew) this.#transcript.addUserStep(text);
    } else if (isNew || !call.isAnswered) {
      if (!isNew) this.#characters += text.length;
      call.isAnswered = true;
      this.#transcript.addToolResult(call.id, text);
    }
  }

  #addAside(topic: string, value: JsonObject): void {
    if (this.#isNew(topic, JSON.stringify(value))) this.#transcript.addAside(topic, value);
  }

  #isNew(kind: string, text: string, occurrence = 1): boolean {
    const digest = digestOf(kind, text);
    if (this.isFull() || occurrence <= (this.#seen.get(digest) ?? 0)) return false;
    this.#seen.set(digest, occurrence);
    this.#characters += CHARACTERS_PER_ENTRY + text.length;
    return true;
  }
}

/** Clients trim what they send back. */
function digestOf(kind: string, text: string): string {
  return createHash('sha1').update(`${kind}:`).update(text.trim()).digest('base64');
}
