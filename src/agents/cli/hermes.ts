import { INSTRUCTION_FILE } from '../../contract/texts.js';
import type { WireFormatName } from '../providers.js';
import { apiUrl, type CliAdapter, MCP_SERVER, PATIENCE_MS } from './adapter.js';

const API_MODES: Readonly<Partial<Record<WireFormatName, string>>> = {
  messages: 'anthropic_messages',
  responses: 'codex_responses',
  chat: 'chat_completions',
};

/** Its default ones, less those that need the network, a person, or an earlier session. */
const TOOLSETS = ['terminal', 'file', 'code_execution', 'skills', 'todo', 'delegation'];

/** Hermes takes its query only as an argument, and Linux allows one 128 KiB. */
const MAX_QUERY_BYTES = 120_000;

export const hermes: CliAdapter = {
  name: 'hermes',
  formats: ['messages', 'responses', 'chat'],
  entry: { runtime: 'python', path: 'venv/bin/hermes' },
  skillFolder: '.hermes/skills',
  launch({ instruction, model, format, mcpUrl, limits, textOnly }) {
    const config = {
      model: { default: model.modelId, provider: 'custom:paygym', supports_vision: !textOnly },
      providers: {
        paygym: {
          base_url: format === 'messages' ? model.origin : apiUrl(model, format),
          api_key: model.key,
          api_mode: API_MODES[format],
          request_timeout_seconds: PATIENCE_MS / 1000,
          stale_timeout_seconds: PATIENCE_MS / 1000,
        },
      },
      auxiliary: { title_generation: { enabled: false } },
      security: { tirith_enabled: false, allow_lazy_installs: false },
      model_catalog: { enabled: false },
      lsp: { install_strategy: 'off' },
      curator: { enabled: false },
      mcp_servers: mcpUrl ? { [MCP_SERVER]: { url: mcpUrl } } : {},
      mcp_discovery_timeout: 120,
    };
    // It saves a screenshot as a file, which the model can see only with the vision tool.
    const toolsets = [...TOOLSETS, ...(textOnly ? [] : ['vision']), ...(mcpUrl ? [MCP_SERVER] : [])];
    const fits = Buffer.byteLength(instruction) <= MAX_QUERY_BYTES;
    return {
      args: [
        'chat',
        '--quiet',
        '--yolo',
        // One more than the run allows, so that the run's limit is the one that ends the work.
        `--max-turns=${limits.turns + 1}`,
        `--toolsets=${toolsets.join(',')}`,
        `--query=${fits ? instruction : `Do the task that ${INSTRUCTION_FILE} describes.`}`,
      ],
      // JSON is YAML too.
      files: { '.hermes/config.yaml': JSON.stringify(config) },
    };
  },
};
