import type { WireFormatName } from '../providers.js';
import { apiUrl, type CliAdapter, MCP_SERVER } from './adapter.js';

/** All four are built into the program. */
const CLIENTS: Readonly<Record<WireFormatName, string>> = {
  messages: '@ai-sdk/anthropic',
  responses: '@ai-sdk/openai',
  chat: '@ai-sdk/openai-compatible',
  gemini: '@ai-sdk/google',
};

/** The baseline build runs on processors without AVX2 too. */
const BUILD = process.arch === 'x64' ? 'x64-baseline' : process.arch;

export const opencode: CliAdapter = {
  name: 'opencode',
  formats: ['messages', 'responses', 'chat', 'gemini'],
  entry: { runtime: 'native', path: `node_modules/opencode-${process.platform}-${BUILD}/bin/opencode` },
  // Its search and skill tools would otherwise try to download it.
  needs: { program: 'rg', debianPackage: 'ripgrep' },
  skillFolder: '.config/opencode/skills',
  launch({ instruction, model, provider, format, mcpUrl, textOnly }) {
    // Under the provider's own name, OpenCode applies what it knows of the model, such as its context window.
    const modelName = `${provider}/${model.modelId}`;
    // It keeps images from a model that it does not know.
    const modalities = { input: textOnly ? ['text'] : ['text', 'image'], output: ['text'] };
    const config = {
      model: modelName,
      small_model: modelName,
      enabled_providers: [provider],
      provider: {
        [provider]: {
          ...(provider !== 'openrouter' && { npm: CLIENTS[format] }),
          options: { baseURL: apiUrl(model, format), apiKey: model.key, timeout: false },
          models: { [model.modelId]: { modalities } },
        },
      },
      permission: { '*': 'allow', webfetch: 'deny', websearch: 'deny', question: 'deny' },
      autoupdate: false,
      share: 'disabled',
      mcp: mcpUrl ? { [MCP_SERVER]: { type: 'remote', url: mcpUrl, oauth: false } } : {},
    };
    return {
      // With a title, it spends no model call on making one up.
      args: ['run', '--auto', '--title=task'],
      input: instruction,
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      },
      files: { '.config/opencode/opencode.json': JSON.stringify(config) },
    };
  },
};
