import { isObject } from '../../support/json.js';
import type { ToolCall } from '../transcript.js';

export interface RecordedCall {
  /** Unique in the transcript. */
  id: string;
  isAnswered: boolean;
}

/** Finds the tool calls of a request among those in the transcript. Ids may repeat, be missing or be rewritten. */
export class CallIndex {
  readonly #byKey = new Map<string, RecordedCall[]>();
  readonly #ids = new Set<string>();

  add(sent: ToolCall): RecordedCall {
    const isUsable = sent.id !== '' && !this.#ids.has(sent.id);
    const call = { id: isUsable ? sent.id : `${sent.id || 'call'}#${this.#ids.size + 1}`, isAnswered: false };
    this.#ids.add(call.id);
    for (const key of keysOf(sent)) {
      const calls = this.#byKey.get(key) ?? [];
      calls.push(call);
      this.#byKey.set(key, calls);
    }
    return call;
  }

  /** Pairs from the end, because a shortened conversation has lost its oldest calls. */
  match(sentCalls: readonly ToolCall[]): Map<ToolCall, RecordedCall> {
    const matches = new Map<ToolCall, RecordedCall>();
    const takenByKey = new Map<string, number>();
    for (const sent of sentCalls.toReversed()) {
      const key = keysOf(sent).find((each) => this.#byKey.has(each)) ?? '';
      const taken = (takenByKey.get(key) ?? 0) + 1;
      takenByKey.set(key, taken);
      const call = this.#byKey.get(key)?.at(-taken);
      if (call) matches.set(sent, call);
    }
    return matches;
  }

  /** For a result that comes without its call, as when the provider keeps the history. */
  newest(id: string): RecordedCall | undefined {
    return this.#byKey.get(`id:${id}`)?.at(-1);
  }
}

/** The closest likeness first. */
function keysOf(call: ToolCall): string[] {
  const text = callText(call);
  return call.id === '' ? [`call:${text}`] : [`both:${call.id}:${text}`, `id:${call.id}`, `call:${text}`];
}

/** The same for equal calls, in whatever order a client writes their fields. */
export function callText({ name, input }: ToolCall): string {
  return JSON.stringify([name, input], (_key, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}
