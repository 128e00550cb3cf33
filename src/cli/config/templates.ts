// What `paygym init` writes. In the YAML, `##` starts an explanation and `# ` an example that loads as it stands.
import { DEFAULT_AGENT_LIMITS } from '../../agents/agent.js';
import { JINA_KEY_VARIABLE } from '../../agents/keys.js';
import { PROVIDER_NAMES, PROVIDERS } from '../../agents/providers.js';
import { BUILT_IN_ALIASES } from './aliases.js';

const { turns, timeMs, tokens } = DEFAULT_AGENT_LIMITS;

export const CONFIG_TEMPLATE = `## Settings for \`paygym run\`. Flags override them, and \`paygym run --dry-run\` shows the result.
## To use an example, remove the "# " before it. Paths count from this file. API keys go in .env, never here.

## Folders or git URLs of further tasks, for every command. A pack is code, and runs with your rights.
# packs: [./my-pack, 'https://example.com/team/tasks.git#v1']

## Ids, prefixes or quoted globs, from \`paygym list\`. Leave this out for all tasks, or all those of the packs.
tasks:
  - alipay/page-pay
  # - 'alipay/*/basic'

## Who solves them. These two baselines need no key and cost nothing.
agents:
  - reference
  - noop
  ## An agent named alone runs on each of "models".
  # - builtin
  # - opencode
  ## A pair runs one agent on one model.
  # - { agent: claude-code, model: sonnet }
  # - { agent: codex, model: gpt }
  # - { agent: builtin, model: compatible/qwen3, base-url: 'http://localhost:8000/v1' }

## PROVIDER/MODEL, or an alias. The providers are ${PROVIDER_NAMES.join(', ')}.
# models: [sonnet, openai/gpt-5-mini]

## Your own short names. Built in: ${[...BUILT_IN_ALIASES.keys()].join(', ')}.
# aliases:
#   small: openai/gpt-5-mini
#   sonnet: anthropic/claude-sonnet-4-5

## Another server for all the models above, which is sent their keys.
# base-url: http://localhost:8000/v1

## Any program as an agent. It runs in the sandbox, in the task's workspace.
# agent-command: my-agent --yes

## Your own copy of an agent CLI, in place of the version that paygym installs.
# agent-binaries:
#   claude-code: ~/.local/bin/claude

## A model that also grades the judged items.
# judge: sonnet
# judge-base-url: http://localhost:8001/v1

## Skills for the agents: folders, or our own alipay and stripe. "paired" runs each attempt with and without them.
# skill: [alipay]
# paired: true

## Attempts for each solver and task, and how many run at once.
trials: 1
# concurrency: 4

## The first trial's seed. It is random unless set, and always recorded.
# seed: 7

# layers: [static, unit, integration, e2e]

## "none" runs the agents and their code without isolation.
# sandbox: bubblewrap

## Limits for each attempt. Cost is in US dollars.
# max-turns: ${turns}
# max-minutes: ${timeMs / 60_000}
# max-tokens: ${tokens / 1_000_000}M
# max-cost: 5

## What all attempts together may spend.
# max-run-cost: 100

## US dollars for a million tokens, where the price table lacks a model or your price differs.
# prices:
#   compatible/qwen3: { input: 0, output: 0 }
#   openai/gpt-5-mini: { input: 0.25, output: 2, cache-read: 0.025 }

## For api tasks: offline or live docs, and the standard tools and limits.
# docs: offline
# shell: true

## Leaves out the screenshot tool, for models without vision.
# text-only: true
`;

const providerKeys = Object.entries(PROVIDERS).map(
  ([name, { keyVariables, keyRequired }]) =>
    `# For ${name}/MODEL${keyRequired ? '' : ', if the server asks for a key'}\n${keyVariables[0]}=`,
);

export const ENV_TEMPLATE = `# Copy this file to .env and fill in the keys that you use. Never commit .env.
# A variable in the real environment wins over the same one here.

${providerKeys.join('\n\n')}

# Optional, for --docs live
${JINA_KEY_VARIABLE}=
`;
