import { type CliAdapter, MCP_SERVER, PATIENCE_MS } from './adapter.js';

export const geminiCli: CliAdapter = {
  name: 'gemini-cli',
  formats: ['gemini'],
  entry: { runtime: 'node', path: 'node_modules/@google/gemini-cli/bundle/gemini.js' },
  skillFolder: '.gemini/skills',
  launch({ instruction, model, mcpUrl }) {
    const settings = {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      model: { requestTimeoutMs: PATIENCE_MS },
      tools: { exclude: ['google_web_search', 'web_fetch'] },
      // The app's .env is not meant for it.
      advanced: { ignoreLocalEnv: true },
      mcpServers: mcpUrl ? { [MCP_SERVER]: { httpUrl: mcpUrl, trust: true } } : {},
    };
    return {
      args: [`--model=${model.modelId}`, '--approval-mode=yolo', '--skip-trust'],
      input: instruction,
      env: {
        GEMINI_API_KEY: model.key,
        GOOGLE_GEMINI_BASE_URL: model.origin,
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
      files: { '.gemini/settings.json': JSON.stringify(settings) },
    };
  },
};
