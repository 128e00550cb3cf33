import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { assertPriced } from '../../src/agents/prices.js';
import { BUILT_IN_ALIASES, expandAlias } from '../../src/cli/config/aliases.js';
import { parseYaml } from '../../src/cli/config/document.js';
import { readConfig } from '../../src/cli/config/keys.js';
import { loadConfig } from '../../src/cli/config/load.js';
import { CONFIG_TEMPLATE } from '../../src/cli/config/templates.js';
import { loadTasks } from '../../src/run/catalogue.js';
import { UsageError } from '../../src/support/errors.js';
import { scratchFolder } from '../support/scratch.js';

const read = (text: string) => readConfig(parseYaml(text, 'paygym.yaml'));

async function load(content: string | Buffer) {
  const path = join(await scratchFolder(), 'paygym.yaml');
  await writeFile(path, content);
  return { folder: dirname(path), config: (await loadConfig({ config: path }))?.config };
}

const CLEAN = `# café
tasks:
  - alipay
agents:
  - noop
  - { agent: codex, model: gpt }
agent-command: |
  sh one.sh
  sh two.sh
trials: 3
max-cost: 0.5
paired: true
`;
const EXPECTED = {
  tasks: ['alipay'],
  agents: ['noop', { agent: 'codex', model: 'gpt' }],
  agentCommand: 'sh one.sh\nsh two.sh',
  trials: 3,
  maxCost: 0.5,
  paired: true,
};

test.each<[string, string | Buffer]>([
  ['nothing unusual', CLEAN],
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['Windows-1252 in a comment', Buffer.from(CLEAN, 'latin1')],
  ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['document markers', `---\n${CLEAN}...\n`],
  ['no last line end', CLEAN.trimEnd()],
  ['JSON syntax', JSON.stringify(EXPECTED, null, 2)],
])('a file with %s reads the same', async (_variant, content) => {
  expect((await load(content)).config).toEqual(EXPECTED);
});

test.each<[string, object]>([
  ['', {}],
  ['# only a comment', {}],
  ['trials:\njudge: ~\nlimits:', {}],
  ['Trials: "3"', { trials: 3 }],
  ['max_cost: $5\nmaxRunCost: 12.50 USD', { maxCost: 5, maxRunCost: 12.5 }],
  ['limits: { turns: 9, run_cost: 2, max-minutes: 0.5 }', { maxTurns: 9, maxRunCost: 2, maxMinutes: 0.5 }],
  ['max-tokens: 1.5M\nmax-turns: 1,000\nseed: 0', { maxTokens: 1_500_000, maxTurns: 1000, seed: 0 }],
  ['shell: Yes\ntext only: off', { shell: true, textOnly: false }],
  ['model: “sonnet”', { models: ['sonnet'] }],
  ['tasks: alipay/{page,wap}-pay, api', { tasks: ['alipay/{page,wap}-pay', 'api'] }],
  ['layers: E2E, static', { layers: ['static', 'e2e'] }],
  ['judge: no', {}],
  [
    'agents: [Noop, { agent: Claude-Code, model: a/B }]',
    { agents: ['noop', { agent: 'claude-code', model: 'a/B' }] },
  ],
  ['agent-binaries: { Codex: /bin/Codex }', { agentBinaries: new Map([['codex', '/bin/Codex']]) }],
  ['skill: alipay, stripe', { skill: ['alipay', 'stripe'] }],
  [
    'models: &all [gpt]\nagents: { agent: codex, models: *all }',
    { models: ['gpt'], agents: [{ agent: 'codex', model: 'gpt' }] },
  ],
  [
    'prices: { or/b: { input: $1, output: 0, cache_read: .1 } }',
    { prices: new Map([['or/b', { input: 1, output: 0, cacheRead: 0.1 }]]) },
  ],
])('%j is understood', (text, expected) => {
  expect(read(text)).toEqual(expected);
});

test.each([
  ['seed: 1\ntrails: 3', 'line 2: Unknown key "trails". Did you mean "trials"?'],
  ['limits:\n  cots: 3', 'line 2: Unknown key "max-cots". Did you mean "max-cost"?'],
  ['agents:\n  - agent: codex\n    modle: gpt', 'line 3: Unknown key "modle". Did you mean "model"?'],
  ['constructor: 1', 'line 1: Unknown key "constructor"'],
  ['trials: 1\n\nTrials: 2', 'line 3: "Trials" is already set on line 1'],
  ['limits: { cost: 1 }\nmax-cost: 2', 'line 2: "max-cost" is already set on line 1'],
  ['trials: many', 'line 1: trials: Give a whole number from 1 to 10000.'],
  ['trials: 1.000', 'line 1: trials: Give a whole number'],
  ['trials: [1]', 'line 1: "trials" takes one value here, not a list.'],
  ['max-cost: 1,500', 'line 1: max-cost: Give US dollars without commas'],
  ['max-cost: €5', 'line 1: max-cost: Give US dollars'],
  ['paired: maybe', 'line 1: paired: Give true or false.'],
  [
    'layers:\n  - static\n  - integraton',
    'line 3: layers: Unknown layer "integraton". Did you mean "integration"?',
  ],
  ['tasks:\n\t- api', 'line 2: This is not valid YAML. YAML does not allow tabs'],
  ['tasks:\n  - */basic', 'line 2: A value that starts with * names a YAML anchor'],
  ['seed: 1\n---\nseed: 2', 'line 2: This is not valid YAML. A second document'],
  ['- api', 'line 1: Expected keys in the file'],
  ['prices:\n  a/b: { input: 1 }', 'line 2: The price of a/b needs "input" and "output"'],
  [
    'prices:\n  gpt-5-mini: { input: 1, output: 2 }',
    'line 2: gpt-5-mini: The model "gpt-5-mini" has no provider',
  ],
  ['prices:\n  opnai/o3: { input: 1, output: 2 }', 'line 2: opnai/o3: Unknown provider "opnai"'],
  ['aliases:\n  one: two\n  two: One', 'line 2: one: These aliases form a loop: one → two → one'],
  ['aliases:\n  mine: folder:answers/all', 'line 2: The alias "mine" must lead to PROVIDER/MODEL'],
  ['aliases:\n  openai/gpt-5: openai/o3', 'line 2: The alias "openai/gpt-5" must not hold'],
  ['"\\e[2J": 1', 'line 1: Unknown key "\\u001b[2J"'],
])('%j is refused with its line', (text, message) => {
  expect(() => read(text)).toThrow(UsageError);
  expect(() => read(text)).toThrow(`paygym.yaml, ${message}`);
});

test.each([
  'ANTHROPIC_API_KEY: madeupmadeupmadeup',
  'agents: { agent: codex, model: gpt, api_key: madeupmadeupmadeup }',
  'models: sk-ant-madeupmadeupmadeup',
  '# sk_test_madeupmadeupmadeup',
  'OPENAI_API_KEY=madeupmadeupmadeup',
  'base-url: https://me:madeupmadeupmadeup@localhost/v1',
])('the secret in %j is refused, and not repeated', (line) => {
  expect(() => read(`seed: 1\n${line}\n`)).toThrow(/^paygym.yaml, line 2: (?!.*madeup)/);
});

test('input past a limit is refused', async () => {
  await expect(load(`# ${'x'.repeat(64 * 1024)}`)).rejects.toThrow('over the limit of 64 KiB');
  expect(() => read(`tasks: [&a api${', *a'.repeat(101)}]`)).toThrow('The limit is 100 references');
  const aliases = Array.from({ length: 201 }, (_unused, index) => `a${index}: openai/o3`);
  expect(() => read(`aliases: { ${aliases.join(', ')} }`)).toThrow('The limit is 200 aliases');
  expect(() => read(`tasks: ${'['.repeat(20_000)}${']'.repeat(20_000)}`)).toThrow(UsageError);
  expect(() => read('tasks: &self [*self]')).toThrow('takes one value');
});

test("paths count from the file's folder, and our own skills keep their names", async () => {
  const { folder, config } = await load(
    'skill: [skills\\mine, stripe]\njudge: folder:asked\nagent-binaries: { codex: codex }',
  );
  expect(config).toEqual({
    skill: [join(folder, 'skills/mine'), 'stripe'],
    judge: `folder:${join(folder, 'asked')}`,
    agentBinaries: new Map([['codex', join(folder, 'codex')]]),
  });
});

test('the template loads as it is, with each example, and with all of them', async () => {
  const written = { tasks: ['alipay/page-pay'], agents: ['reference', 'noop'], trials: 1 };
  expect(read(CONFIG_TEMPLATE)).toEqual(written);
  const uncomment = (text: string) => text.replace(/^( *)# /gm, '$1');
  const examples = [...CONFIG_TEMPLATE.matchAll(/^ *# \S.*\n(# {3}.*\n)*/gm)];
  expect(examples.length).toBeGreaterThan(25);
  for (const { 0: example, index } of examples) {
    const text =
      CONFIG_TEMPLATE.slice(0, index) + uncomment(example) + CONFIG_TEMPLATE.slice(index + example.length);
    expect(read(text), example).not.toEqual(written);
  }
  expect(Object.keys(read(uncomment(CONFIG_TEMPLATE)))).toHaveLength(26);
  expect(await loadTasks(read(uncomment(CONFIG_TEMPLATE)).tasks)).toHaveLength(10);
});

test('aliases chain and can be replaced, and every built-in one has a price', async () => {
  const { aliases } = read('aliases: { Best: opus, opus: or/anthropic/claude-opus }');
  expect(expandAlias('BEST', aliases)).toBe('or/anthropic/claude-opus');
  expect(expandAlias('Sonnet', aliases)).toBe('anthropic/claude-sonnet-5-5');
  expect(expandAlias('compatible/Sonnet', aliases)).toBe('compatible/Sonnet');
  expect(() => expandAlias('sonet')).toThrow('Did you mean "sonnet"?');
  await expect(assertPriced(BUILT_IN_ALIASES.values())).resolves.toBeUndefined();
});
