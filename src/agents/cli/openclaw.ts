import type { WireFormatName } from '../providers.js';
import { apiUrl, type CliAdapter, MCP_SERVER, PATIENCE_MS } from './adapter.js';

const APIS: Readonly<Record<WireFormatName, string>> = {
  messages: 'anthropic-messages',
  responses: 'openai-responses',
  chat: 'openai-completions',
  gemini: 'google-generative-ai',
};

/** What needs the network, a person, or a running OpenClaw gateway. */
const DENIED_TOOLS = [
  'group:web',
  'group:automation',
  'ask_user',
  'image_generate',
  'music_generate',
  'video_generate',
];

/** For a model that it is told about, it would allow 8,192, which cuts off long files and reasoning. */
const MAX_OUTPUT_TOKENS = 32_000;

export const openclaw: CliAdapter = {
  name: 'openclaw',
  formats: ['messages', 'responses', 'chat', 'gemini'],
  entry: { runtime: 'node', path: 'node_modules/openclaw/openclaw.mjs' },
  node: {
    description: '24.16 or a later 24, or 26.1 or later',
    accepts: (major, minor) => (major === 24 && minor >= 16) || (major === 26 && minor >= 1) || major > 26,
    pinned: '24.16.0',
  },
  finishesInstallOnStart: true,
  skillFolder: '.openclaw/skills',
  launch({ instruction, model, provider, format, mcpUrl, textOnly, home }) {
    const modelName = `${provider}/${model.modelId}`;
    const config = {
      models: {
        providers: {
          [provider]: {
            api: APIS[format],
            baseUrl: format === 'messages' ? model.origin : apiUrl(model, format),
            apiKey: model.key,
            timeoutSeconds: PATIENCE_MS / 1000,
            models: [
              {
                id: model.modelId,
                name: model.modelId,
                input: textOnly ? ['text'] : ['text', 'image'],
                // A small local model may refuse so large a limit.
                ...(provider !== 'compatible' && { maxTokens: MAX_OUTPUT_TOKENS }),
              },
            ],
          },
        },
      },
      agents: { defaults: { model: { primary: modelName }, utilityModel: modelName } },
      // Skills lie outside the workspace, and its tool search would keep the browser out of the model's sight.
      tools: { profile: 'coding', deny: DENIED_TOOLS, fs: { workspaceOnly: false }, toolSearch: false },
      // Its memory calls an embedding model, and there is no earlier session to remember.
      plugins: { slots: { memory: 'none' } },
      update: { checkOnStart: false },
      mcp: { servers: mcpUrl ? { [MCP_SERVER]: { url: mcpUrl, transport: 'streamable-http' } } : {} },
    };
    return {
      // Its own time limit, 10 minutes, is switched off in favour of the run's.
      args: ['agent', 'exec', '--message-file=-', '--timeout=0', `--state-dir=${home}/.openclaw`],
      input: instruction,
      env: { OPENCLAW_NO_AUTO_UPDATE: '1', OPENCLAW_NO_RESPAWN: '1', DO_NOT_TRACK: '1' },
      files: { '.openclaw/openclaw.json': JSON.stringify(config) },
    };
  },
};
