import { z } from 'zod';
import type { Parts } from './data.js';

const content = z.union([
  z.string(),
  z.array(z.object({ text: z.string().nullish(), source: z.object({ path: z.string() }).nullish() })),
]);

const toolCall = z.object({
  tool_call_id: z.string(),
  function_name: z.string(),
  arguments: z.record(z.string(), z.unknown()),
  extra: z.object({ malformed_arguments: z.unknown().optional() }).nullish(),
});

const toolResult = z.object({ source_call_id: z.string().nullish(), content: content.nullish() });

/** Only as much of ATIF as the page shows. */
const trajectorySchema = z.object({
  steps: z.array(
    z.object({
      source: z.string(),
      message: content,
      reasoning_content: z.string().nullish(),
      is_copied_context: z.boolean().nullish(),
      tool_calls: z.array(toolCall).nullish(),
      observation: z.object({ results: z.array(toolResult) }).nullish(),
    }),
  ),
  extra: z.unknown().optional(),
});

type Content = z.infer<typeof content>;

export function transcriptOf(json: string): Parts['transcript'] {
  const parsed = trajectorySchema.safeParse(parseJson(json));
  if (!parsed.success) throw new Error('it is not an ATIF transcript');
  const steps = parsed.data.steps.map((step) => ({
    source: step.source,
    message: textOf(step.message),
    reasoning: step.reasoning_content ?? '',
    isCopied: step.is_copied_context ?? false,
    calls: (step.tool_calls ?? []).map((call) => {
      const results = step.observation?.results.filter((each) => each.source_call_id === call.tool_call_id);
      const contents = (results ?? []).map((result) => result.content ?? '');
      return {
        name: call.function_name,
        input: inputOf(call),
        output: contents.map(textOf).join('\n'),
        images: contents.flatMap(imagesOf),
      };
    }),
  }));
  return { steps, asides: parsed.data.extra ? JSON.stringify(parsed.data.extra, null, 2) : '' };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('it is not valid JSON');
  }
}

/** Commands and file contents are easier to read as they are than as JSON strings. */
function inputOf(call: z.infer<typeof toolCall>): string {
  const show = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  if (call.extra?.malformed_arguments !== undefined) return show(call.extra.malformed_arguments);
  return Object.entries(call.arguments)
    .map(([name, value]) => `${name}: ${show(value)}`)
    .join('\n');
}

function textOf(value: Content): string {
  return typeof value === 'string' ? value : value.flatMap((part) => part.text ?? []).join('\n');
}

function imagesOf(value: Content): string[] {
  return typeof value === 'string' ? [] : value.flatMap((part) => part.source?.path ?? []);
}
