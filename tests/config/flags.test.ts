import { Command } from 'commander';
import { expect, test } from 'vitest';
import { applyConfig } from '../../src/cli/config/apply.js';
import { parseYaml } from '../../src/cli/config/document.js';
import { readConfig } from '../../src/cli/config/keys.js';
import { type RunFlags, typedFlags, withRunFlags } from '../../src/cli/run-flags.js';

const LOCAL = 'http://127.0.0.1:8000/v1';
const FILE = `
agents: [opencode, noop, { agent: claude-code, model: big }]
models: [compatible/mine]
aliases: { big: anthropic/big, small: openai/small }
base-url: ${LOCAL}
judge: compatible/judge
judge-base-url: ${LOCAL}
layers: [static, judge]
skill: alipay
paired: true
shell: true
text-only: true
docs: live
trials: 3
max-cost: 2
prices: { small: { input: 1, output: 2 } }
`;

function optionsFor(flags: string, file = FILE) {
  const command = withRunFlags(new Command()).parse(flags.split(' ').filter(Boolean), { from: 'user' });
  return applyConfig(
    command.opts<RunFlags>(),
    typedFlags(command),
    readConfig(parseYaml(file, 'paygym.yaml')),
  );
}

test('the file beats the defaults, and flags beat the file, even with a default value', () => {
  expect(optionsFor('')).toMatchObject({
    solvers: { agents: ['opencode', 'noop'], pairings: [{ agent: 'claude-code', model: 'anthropic/big' }] },
    prices: { 'openai/small': { input: 1, output: 2 } },
    trials: 3,
    maxCost: 2,
    maxMinutes: 60,
  });
  expect(optionsFor('--trials 1 --max-cost 9')).toMatchObject({ trials: 1, maxCost: 9, paired: true });
});

test('a baseline named by flag leaves out all that costs money', () => {
  const options = optionsFor('--agent reference');
  expect(options.solvers).toEqual({ agents: ['reference'], models: [], pairings: [] });
  expect(options).toMatchObject({ judge: undefined, layers: ['static'], skill: [], docs: 'offline' });
  expect(options.paired).toBeUndefined();
  expect(optionsFor('--agent reference --layers static,judge').judge).toBe('compatible/judge');
});

test.each<[string, object]>([
  ['-m small', { models: ['openai/small'] }],
  ['-m compatible/other', { models: ['compatible/other'], baseUrl: LOCAL }],
  ['--agent codex -m small', { agents: ['codex'], models: ['openai/small'] }],
  ['--agent claude-code', { pairings: [{ agent: 'claude-code', model: 'anthropic/big' }], baseUrl: LOCAL }],
  ['--agent builtin', { pairings: [{ agent: 'builtin', model: 'compatible/mine' }], baseUrl: LOCAL }],
  ['--agent-command true', { agentCommand: 'true' }],
])("%s runs only what it names, and sends no other provider's key to the file's server", (flags, solvers) => {
  expect(optionsFor(flags).solvers).toEqual({ agents: [], models: [], pairings: [], ...solvers });
});

test.each<[string, object]>([
  [
    '--no-shell --no-text-only --no-paired',
    { shell: false, textOnly: false, paired: false, skill: ['alipay'] },
  ],
  ['--no-judge', { judge: undefined, judgeBaseUrl: undefined, layers: ['static'] }],
  ['--layers unit', { judge: undefined, layers: ['unit'] }],
  ['--judge small', { judge: 'openai/small', judgeBaseUrl: undefined }],
  ['--no-skill', { skill: [] }],
  ['--skill stripe', { skill: ['stripe'], paired: true }],
])('%s switches off or replaces what the file set', (flags, expected) => {
  expect(optionsFor(flags)).toMatchObject(expected);
});

test("models named by flag each keep the file's server for them", () => {
  const file = `models: or/mine\nbase-url: ${LOCAL}`;
  expect(optionsFor('-m openrouter/other', file).solvers.baseUrl).toBe(LOCAL);
  expect(optionsFor('-m or/mine -m openai/small --agent noop', file).solvers).toEqual({
    agents: ['noop'],
    models: [],
    pairings: [
      { agent: 'builtin', model: 'or/mine', baseUrl: LOCAL },
      { agent: 'builtin', model: 'openai/small' },
    ],
  });
});
