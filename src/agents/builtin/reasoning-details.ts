// OpenRouter streams a model's signed reasoning as `reasoning_details` and needs it back with the tool results.
// The SDK's generic client does not know the field, so it is carried here.
import type { MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { AssistantModelMessage, ProviderMetadata } from 'ai';
import { z } from 'zod';

const detailSchema = z.record(z.string(), z.json());
type Detail = z.infer<typeof detailSchema>;

const chunkSchema = z.object({
  choices: z.array(z.object({ delta: z.object({ reasoning_details: z.array(detailSchema) }) })),
});

export const reasoningDetailsExtractor: MetadataExtractor = {
  // Only for replies that are not streamed.
  extractMetadata: async () => undefined,
  createStreamExtractor() {
    const details: Detail[] = [];
    return {
      processChunk(chunk) {
        const fragments = chunkSchema.safeParse(chunk).data?.choices[0]?.delta.reasoning_details ?? [];
        for (const fragment of fragments) appendFragment(details, fragment);
      },
      buildMetadata: () => (details.length > 0 ? { openrouter: { reasoning_details: details } } : undefined),
    };
  },
};

export function withReasoningDetails(
  message: AssistantModelMessage,
  metadata: ProviderMetadata | undefined,
): AssistantModelMessage {
  const details = metadata?.openrouter?.reasoning_details;
  if (!details) return message;
  return { ...message, providerOptions: { openaiCompatible: { reasoning_details: details } } };
}

/** A signature covers a whole block of text, so the block's fragments are joined again. */
function appendFragment(details: Detail[], fragment: Detail): void {
  const last = details.at(-1);
  const continuesLast = fragment.type === 'reasoning.text' && last?.type === fragment.type;
  if (!last || !continuesLast || last.index !== fragment.index) {
    details.push(fragment);
    return;
  }
  last.text = `${last.text ?? ''}${fragment.text ?? ''}`;
  if (fragment.signature) last.signature = fragment.signature;
}
