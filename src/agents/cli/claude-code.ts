import { type CliAdapter, MCP_SERVER, PATIENCE_MS } from './adapter.js';

const MCP_FILE = '.claude/mcp.json';
const MODEL_VARIABLES = [
  'ANTHROPIC_MODEL',
  'ANTHROPIC_DEFAULT_OPUS_MODEL',
  'ANTHROPIC_DEFAULT_SONNET_MODEL',
  'ANTHROPIC_DEFAULT_HAIKU_MODEL',
  'CLAUDE_CODE_SUBAGENT_MODEL',
];

export const claudeCode: CliAdapter = {
  name: 'claude-code',
  formats: ['messages'],
  // Its install script only copies this file to another place.
  entry: {
    runtime: 'native',
    path: `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
  },
  skillFolder: '.claude/skills',
  launch: ({ instruction, model, provider, mcpUrl, home }) => ({
    args: [
      '--print',
      '--permission-mode=bypassPermissions',
      '--disallowedTools=WebSearch,WebFetch',
      '--strict-mcp-config',
      `--mcp-config=${home}/${MCP_FILE}`,
    ],
    input: instruction,
    env: {
      ANTHROPIC_BASE_URL: model.origin,
      ANTHROPIC_API_KEY: model.key,
      ...Object.fromEntries(MODEL_VARIABLES.map((variable) => [variable, model.modelId])),
      API_TIMEOUT_MS: String(PATIENCE_MS),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      // Loading tools on demand is a feature of Anthropic's own models.
      ...(provider !== 'anthropic' && { ENABLE_TOOL_SEARCH: 'false' }),
      // Otherwise it refuses to work unattended as root, which it can be with --sandbox none.
      IS_SANDBOX: '1',
    },
    files: {
      [MCP_FILE]: JSON.stringify({
        mcpServers: mcpUrl ? { [MCP_SERVER]: { type: 'http', url: mcpUrl } } : {},
      }),
    },
  }),
};
