import type { FormatName } from '../support/model-formats/format.js';
import type { ScriptedToolCall } from '../support/scripted-model.js';

/** What a scripted model must know to drive one CLI: the names and arguments of its tools. */
export interface CliProfile {
  name: string;
  /** Each model is tried, and must be reached in this wire format. The first one gets most tests. */
  models: readonly [ModelChoice, ...ModelChoice[]];
  shell(command: string): ScriptedToolCall;
  /** The calls that replace an existing file, one for each turn. */
  replaceFile(path: string, content: string, choice: ModelChoice): ScriptedToolCall[];
  browser(tool: string, input: object): ScriptedToolCall;
  /** For a CLI whose model must ask for the browser tools before it uses them. */
  loadBrowser?: ScriptedToolCall;
  /** For a CLI that gives its model the path of a screenshot, and not the picture. */
  viewScreenshot?(result: string): ScriptedToolCall;
}

export interface ModelChoice {
  model: string;
  format: FormatName;
  /** The CLI's own headers that must reach the provider. */
  headers?: Record<string, string>;
  /** Fields that each request must have. */
  body?: object;
}

export const ANTHROPIC: ModelChoice = { model: 'anthropic/claude-sonnet-4-5', format: 'messages' };
export const OPENAI: ModelChoice = { model: 'openai/gpt-5', format: 'responses' };
export const GOOGLE: ModelChoice = { model: 'google/gemini-2.5-pro', format: 'gemini' };
export const COMPATIBLE: ModelChoice = { model: 'compatible/my-model', format: 'chat-completions' };

export function openRouter(format: FormatName): ModelChoice {
  return { model: 'openrouter/qwen/qwen3-coder', format };
}

/** In the format of the `apply_patch` tool that OpenAI's models are given. */
export function patchThatAdds(path: string, content: string): string {
  const added = content.trimEnd().replaceAll(/^/gm, '+');
  return `*** Begin Patch\n*** Add File: ${path}\n${added}\n*** End Patch`;
}
