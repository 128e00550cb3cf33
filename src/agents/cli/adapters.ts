import type { CliAdapter } from './adapter.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { geminiCli } from './gemini-cli.js';
import { hermes } from './hermes.js';
import { openclaw } from './openclaw.js';
import { opencode } from './opencode.js';

export const CLI_ADAPTERS: readonly CliAdapter[] = [claudeCode, codex, openclaw, hermes, geminiCli, opencode];

export const CLI_NAMES: readonly string[] = CLI_ADAPTERS.map(({ name }) => name);

export function cliAdapterNamed(name: string): CliAdapter | undefined {
  return CLI_ADAPTERS.find((adapter) => adapter.name === name);
}
