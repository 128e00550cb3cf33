import { inPieces, REASONING_SIGNATURE, type WireFormat, type WireJson } from './format.js';

const PATH = /^\/v1beta\/models\/(.+):(streamGenerateContent\?alt=sse|generateContent)$/;

/** The Gemini API. It sends a call's arguments as JSON values, so they cannot be malformed text. */
export const gemini: WireFormat = {
  name: 'gemini',
  path: PATH,
  keyHeader: 'x-goog-api-key',

  read: (body, path) => ({
    model: PATH.exec(path)?.[1] ?? '',
    toolNames: (body.tools ?? [])
      .flatMap((tool: WireJson) => tool.functionDeclarations)
      .map((declaration: WireJson) => declaration.name),
    toolResults: body.contents
      .flatMap((content: WireJson) => content.parts)
      .filter((part: WireJson) => part.functionResponse)
      .map(({ functionResponse: { response } }: WireJson) => response.content ?? response.output),
  }),

  content({ reasoning, text, toolCalls }) {
    const parts: object[] = reasoning ? [{ text: reasoning, thought: true }] : [];
    parts.push(...inPieces(text).map((piece) => ({ text: piece })));
    for (const [index, { name, json }] of toolCalls.entries()) {
      const signature = reasoning && index === 0 ? { thoughtSignature: REASONING_SIGNATURE } : {};
      parts.push({ functionCall: { name, args: JSON.parse(json) }, ...signature });
    }
    return parts.map((part) => ({ data: { candidates: [{ content: { role: 'model', parts: [part] } }] } }));
  },

  ending({ usage, cutOff }) {
    const candidate = {
      content: { role: 'model', parts: [{ text: '' }] },
      finishReason: cutOff ? 'MAX_TOKENS' : 'STOP',
    };
    const usageMetadata = usage && {
      promptTokenCount: usage.inputTokens,
      candidatesTokenCount: usage.outputTokens,
    };
    return [{ data: { candidates: [candidate], usageMetadata } }];
  },

  errorBody: (code, message) => ({ error: { code, message, status: 'UNKNOWN' } }),
  errorEvent: (message) => ({ data: { error: { code: 503, message, status: 'UNAVAILABLE' } } }),
};
