import { expect, test, vi } from 'vitest';
import { type AgentSelection, selectAgents } from '../../src/agents/select.js';
import { UsageError } from '../../src/support/errors.js';
import { KEYS, makeTask, treeOf } from './fixtures.js';

// Nothing in this file may load the SDK: selecting agents has to stay quick.
vi.mock('ai', () => {
  throw new Error('The AI SDK was loaded before any work started.');
});

const careless = { id: 'careless', description: 'Hurried.', files: async () => treeOf({}), expected: {} };
const WITH_BASELINE = makeTask({ baselines: [careless] });
const BASE_URL = 'http://127.0.0.1:8000/v1';

function select(selection: Partial<AgentSelection>): string[] {
  const agents = selectAgents({ agents: [], models: [], tasks: [WITH_BASELINE], env: KEYS, ...selection });
  return agents.map(({ name, model, baseline }) =>
    [name, model, baseline && '(baseline)'].filter(Boolean).join(' '),
  );
}

test.each<[Partial<AgentSelection>, string[]]>([
  [{ models: ['openai/a', 'google/b'] }, ['builtin openai/a', 'builtin google/b']],
  [{ models: ['or/maker/a', 'openrouter/maker/a'] }, ['builtin openrouter/maker/a']],
  [{ agents: ['noop', 'careless', 'noop'] }, ['noop (baseline)', 'careless (baseline)']],
  [{ agents: ['reference'], models: ['anthropic/a'] }, ['reference (baseline)', 'builtin anthropic/a']],
  [
    { agents: ['builtin', 'command'], models: ['openai/a'], agentCommand: 'true' },
    ['builtin openai/a', 'command openai/a'],
  ],
  [{ agentCommand: 'true', models: ['openai/a'] }, ['command openai/a']],
  [{ agents: ['codex'], models: ['openai/a'] }, ['codex openai/a']],
  [
    { agents: ['codex', 'noop', 'builtin'], models: ['openai/a', 'or/b'] },
    ['codex openai/a', 'codex openrouter/b', 'noop (baseline)', 'builtin openai/a', 'builtin openrouter/b'],
  ],
  [
    { models: ['openai/a'], pairings: [{ agent: 'claude-code', model: 'anthropic/b' }] },
    ['builtin openai/a', 'claude-code anthropic/b'],
  ],
  [
    { agents: ['codex'], models: ['openai/a'], pairings: [{ agent: 'codex', model: 'openai/a' }] },
    ['codex openai/a'],
  ],
  [{ pairings: [{ agent: 'hermes', model: 'compatible/a', baseUrl: BASE_URL }] }, ['hermes compatible/a']],
  [{ agentCommand: 'true', pairings: [{ agent: 'command', model: 'openai/a' }] }, ['command openai/a']],
  [{ agentCommand: 'true' }, ['command']],
  [{ models: ['compatible/a'], baseUrl: BASE_URL, env: {} }, ['builtin compatible/a']],
  [{ models: ['google/a'], env: { GOOGLE_GENERATIVE_AI_API_KEY: 'made-up' } }, ['builtin google/a']],
])('%j selects %j', (selection, expected) => {
  expect(select(selection)).toEqual(expected);
});

test.each<[Partial<AgentSelection>, string | RegExp]>([
  [{}, /-m PROVIDER\/MODEL[\s\S]*--agent reference/],
  [{ agents: ['referense'] }, 'Did you mean "reference"?'],
  [{ agents: ['carless'] }, 'Did you mean "careless"?'],
  [{ agents: ['claude-cod'] }, 'Did you mean "claude-code"?'],
  [{ agents: ['claude-code'] }, 'The claude-code agent needs a model'],
  [
    { agents: ['claude-code'], models: ['openai/a'] },
    /from anthropic or openrouter, or run this one with any of: builtin, codex, openclaw, hermes, opencode\.$/,
  ],
  [{ agents: ['hermes'], models: ['google/a'] }, 'hermes cannot use a model from google'],
  [
    { agents: ['codex'], models: ['compatible/a'], baseUrl: BASE_URL },
    'write openai/MODEL and keep --base-url',
  ],
  [{ agents: ['codex'], models: ['openai/a'], docs: 'live' }, "the built-in agent's tools only"],
  [{ pairings: [{ agent: 'noop', model: 'openai/a' }] }, 'the agents that use a model are'],
  [
    { models: ['openai/a'], pairings: [{ agent: 'builtin', model: 'openai/a', baseUrl: BASE_URL }] },
    'two server addresses',
  ],
  [{ agents: ['noop'], binaries: { codx: '/bin/true' } }, 'Did you mean "codex"?'],
  [{ agents: ['codex'], models: ['openai/a'], binaries: { codex: '/no/such/codex' } }, 'is not a file'],
  [{ agents: ['builtin'] }, 'needs a model'],
  [{ agents: ['command'] }, '--agent-command'],
  [{ agentCommand: ' ' }, 'needs a command'],
  [{ models: ['antropic/claude'] }, 'Did you mean "anthropic"?'],
  [{ models: ['maker/model'] }, 'write openrouter/maker/model'],
  [{ models: ['claude-sonnet-4-5'] }, 'Did you mean "anthropic/claude-sonnet-4-5"?'],
  [{ models: ['gpt-5'] }, 'Did you mean "openai/gpt-5"?'],
  [{ models: ['qwen'], baseUrl: BASE_URL }, 'Did you mean "compatible/qwen"?'],
  [{ models: ['openai/'] }, 'openai/MODEL'],
  [{ models: [''] }, 'PROVIDER/MODEL'],
  [{ models: ['compatible/a'] }, '--base-url'],
  [{ models: ['compatible/a'], baseUrl: 'localhost:8000' }, 'http or https'],
  [{ models: ['openai/a'], baseUrl: '' }, 'http or https'],
  [{ models: ['openai/a'], env: { OPENAI_API_KEY: ' ' } }, /OPENAI_API_KEY.*\.env/],
  [{ models: ['openai/a'], env: { OPENAI_API_KEY: 'two\nlines' } }, 'OPENAI_API_KEY holds a line break'],
])('%j is refused with %s', (selection, message) => {
  expect(() => select(selection)).toThrow(UsageError);
  expect(() => select(selection)).toThrow(message);
});

test.each(['http://me:hunter2@127.0.0.1/v1', 'http://127.0.0.1/v1?key=hunter2'])(
  'the base URL %s is refused without repeating its secret',
  (baseUrl) => {
    expect(() => select({ models: ['compatible/a'], baseUrl })).toThrow(/^(?!.*hunter2).*credentials/);
  },
);

test('a baseline must exist for every selected task', () => {
  const tasks = [WITH_BASELINE, makeTask({ id: 'demo/advanced' })];

  expect(() => select({ agents: ['careless'], tasks })).toThrow('no baseline "careless" for demo/advanced.');
});
