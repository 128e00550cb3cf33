import { type CliAdapter, MCP_SERVER, PATIENCE_MS } from './adapter.js';

/** A JSON string is a TOML string too. */
const quoted = JSON.stringify;

export const codex: CliAdapter = {
  name: 'codex',
  formats: ['responses'],
  entry: { runtime: 'node', path: 'node_modules/@openai/codex/bin/codex.js' },
  skillFolder: '.agents/skills',
  launch({ instruction, model, mcpUrl, home }) {
    const config = `
model = ${quoted(model.modelId)}
model_provider = "paygym"
web_search = "disabled"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[features]
apps = false
plugins = false
image_generation = false
# Every other agent is told what a skill is for, and not just its name.
omit_skill_descriptions = false

# The practice gateway's settings have names such as STRIPE_API_KEY.
[shell_environment_policy]
inherit = "all"
ignore_default_excludes = true

[model_providers.paygym]
name = "paygym"
base_url = ${quoted(`${model.origin}/v1`)}
env_key = "PAYGYM_MODEL_KEY"
wire_api = "responses"
stream_idle_timeout_ms = ${PATIENCE_MS}
`;
    const mcp = `
[mcp_servers.${MCP_SERVER}]
url = ${quoted(mcpUrl)}
required = true
# Otherwise the model is told only the server's name, and not that it has a browser.
omit_tools_from = ["deferred"]
`;
    return {
      args: ['exec', '--skip-git-repo-check', '--dangerously-bypass-approvals-and-sandbox', '-'],
      input: instruction,
      // Codex does not set up its apply_patch command in a home that lies within the temporary folder.
      env: { PAYGYM_MODEL_KEY: model.key, TMPDIR: `${home}/tmp` },
      files: { '.codex/config.toml': mcpUrl ? config + mcp : config, 'tmp/.keep': '' },
    };
  },
};
