export type FormatName = 'chat-completions' | 'responses' | 'messages' | 'gemini';

/** A request's parsed JSON. Each format knows its own shape. */
// biome-ignore lint/suspicious/noExplicitAny: tests reach into four different wire formats
export type WireJson = any;

/** A reply with every default filled in. */
export interface WireReply {
  /** Unique among a server's replies. */
  id: string;
  text: string;
  reasoning: string | undefined;
  toolCalls: { id: string; name: string; freeform?: boolean; json: string }[];
  usage: { inputTokens: number; outputTokens: number } | null;
  /** The reply reached the output limit. */
  cutOff: boolean;
}

export interface ServerEvent {
  name?: string;
  data: unknown;
}

export interface WireFormat {
  name: FormatName;
  path: RegExp;
  keyHeader: string;
  read(body: WireJson, path: string): { model: string; toolNames: string[]; toolResults: string[] };
  /** The reply up to the end of its content. */
  content(reply: WireReply): ServerEvent[];
  /** What marks the reply as complete. */
  ending(reply: WireReply): ServerEvent[];
  errorBody(status: number, message: string): unknown;
  errorEvent(message: string): ServerEvent;
}

/** Stands for the opaque value that a provider attaches to reasoning and expects back. */
export const REASONING_SIGNATURE = 'c2NyaXB0ZWQtc2lnbmF0dXJl';

/** Splits text in two, so that a client has to put deltas together. */
export function inPieces(text: string): string[] {
  const characters = [...text];
  const middle = Math.ceil(characters.length / 2);
  return [characters.slice(0, middle).join(''), characters.slice(middle).join('')].filter(Boolean);
}

/** An event in the formats that repeat its name inside its data. */
export function typedEvent(type: string, fields: object = {}): ServerEvent {
  return { name: type, data: { type, ...fields } };
}
