// The readers of what people and models write: each gives a result or a refusal, and nothing else.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrontMatter } from '../../src/agents/skills/front-matter.js';
import { buildRubric } from '../../src/authoring/rubric/build.js';
import { readCsvRubric } from '../../src/authoring/rubric/csv.js';
import { readYamlRubric } from '../../src/authoring/rubric/yaml.js';
import { readHistory, writeHistory } from '../../src/chaos/notation.js';
import { readCheckConfig } from '../../src/check/config.js';
import { parseTime } from '../../src/cli/chaos-flags.js';
import { readConfig } from '../../src/cli/config/keys.js';
import { fillVariables, variablesIn } from '../../src/contract/variables.js';
import { formatGitSource, parseGitSource } from '../../src/packs/source.js';
import { parseQueueAddress } from '../../src/run/queue/address.js';
import { UsageError } from '../../src/support/errors.js';
import { parseYaml } from '../../src/support/yaml/document.js';
import { readEntry, readSubmission } from '../../suites/checkout/grading/submission.js';
import { TURNSTILE_MOVES } from '../chaos/turnstile.js';
import { scratchFolder } from '../support/scratch.js';
import { treeOf } from '../support/toy-task.js';
import { damaged, fuzz, refusingWith, textFrom } from './fuzz.js';

const YAML = [
  ...'[]{},#"\'|>~$',
  ': ',
  '- ',
  '? ',
  '\n',
  '\n  ',
  '\t',
  '&a ',
  '*a',
  '!!set ',
  '!!binary ',
  '!!omap ',
];
const CSV = [...',;\t|"\n ', '""', 'kind', 'text', 'brief', 'critical', 'sep=', '#REF!'];

const CONFIG = `tasks: [alipay, api]
agents: &a [builtin, codex]
models: [small]
aliases: { small: openai/gpt-5 }
agent-binaries: { codex: bin/codex }
base-url: http://127.0.0.1:8000/v1
packs: [./ward]
skill: [stripe]
layers: [static, unit]
limits: { cost: $5, turns: 20 }
prices: { openai/gpt-5: { input: 1, output: 2 } }
`;
const YAML_RUBRIC = `title: Doses
brief: &a The ward hands out too much.
requirements:
  - { id: cap, text: No dose is above the cap., severity: critical, test: [Ask., Look.] }
forbidden-states:
  - A dose is given twice.
`;
const CSV_RUBRIC = `kind,id,text,severity
brief,,The ward hands out too much.,
requirement,cap,"No dose is above the cap, ever.",major
forbidden-state,,A dose is given twice.,critical
`;

type Reader = [name: string, valid: string, pieces: string[], read: (text: string) => unknown];

test.each<Reader>([
  ['paygym.yaml', CONFIG, YAML, (text) => readConfig(parseYaml(text, 'paygym.yaml'))],
  ['a YAML rubric', YAML_RUBRIC, YAML, (text) => buildRubric(readYamlRubric(text, 'a.yaml'), 'a.yaml')],
  ['a CSV rubric', CSV_RUBRIC, CSV, (text) => buildRubric(readCsvRubric(text, 'a.csv'), 'a.csv')],
  ['a skill', '---\nname: a\ndescription: B.\n---\n', YAML, (text) => readFrontMatter(text, 'SKILL.md')],
  [
    'a queue address',
    'redis://me:p%40ss@host:6379/0',
    [...':/@%[]#?'],
    (text) => parseQueueAddress(text, {}),
  ],
])('%s, however damaged, is read or refused', async (_name, valid, pieces, read) => {
  read(valid);
  await fuzz(damaged(valid, pieces), refusingWith(UsageError, read), 100);
});

test("a check's config, however damaged, is read or refused", async () => {
  const valid = await readFile(join(import.meta.dirname, '../check/tea-shop.yaml'), 'utf8');
  const file = join(await scratchFolder(), 'paygym.check.yaml');
  const read = async (text: string) => {
    await writeFile(file, text);
    await readCheckConfig(file, ['alipay']);
  };
  await read(valid);
  await fuzz(damaged(valid, YAML), refusingWith(UsageError, read), 40);
});

test('any YAML is data or is refused', async () => {
  const read = refusingWith(UsageError, (text: string) => parseYaml(text, 'a.yaml').data());
  await fuzz(textFrom([...YAML, 'a', '1']), read);
});

test('a submission has answers or a problem', async () => {
  const valid = '{ "a": { "mode": "payment", "line_items": [{ "quantity": 1 }] }, "b": null }';
  await fuzz(damaged(valid, [...'{}[],:"\\', '//', '/*']), (text) => {
    const submission = readSubmission(treeOf({ 'submission.json': text }));
    if ('problem' in submission) expect(submission.problem).toContain('submission.json');
    else for (const answer of submission.answers.values()) expect(readEntry(answer)).toBeDefined();
  });
});

test('a replay is refused, or means the same when written out again', async () => {
  const roundTrip = (text: string) => {
    const history = readHistory(text, TURNSTILE_MOVES);
    const steps = (read: typeof history) => read.map(({ move, choices }) => ({ move, choices }));
    expect(steps(readHistory(writeHistory(history, TURNSTILE_MOVES), TURNSTILE_MOVES))).toEqual(
      steps(history),
    );
  };
  const text = damaged('1.coin:bent,2.push,kill', [...'.:, 02', 'coin', 'kill', ':bent']);
  await fuzz(text, refusingWith(UsageError, roundTrip));
});

test('a duration is refused, or is one that a timer can hold', async () => {
  const read = (text: string) => {
    expect(parseTime(text)).toBeGreaterThan(0);
    expect(parseTime(text)).toBeLessThan(2 ** 31);
  };
  await fuzz(textFrom([...'019.smhH '], 5), refusingWith(InvalidArgumentError, read));
});

test("a pack's address is refused, or stays inside its repository and survives writing", async () => {
  const roundTrip = (text: string) => {
    const source = parseGitSource(`https://host.example/pack${text}`);
    expect(source.path ?? '').not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
    expect(parseGitSource(formatGitSource(source))).toEqual(source);
  };
  await fuzz(textFrom([...'#:/.a', '..', '#:']), refusingWith(UsageError, roundTrip));
});

test('a template asks for just the variables that it lists, and doubled dollar signs make any text plain', async () => {
  await fuzz(fc.tuple(textFrom([...'{}$a1_', '$&']), textFrom([...'$&a'])), ([template, value]) => {
    const asked: string[] = [];
    fillVariables(template, (name) => {
      asked.push(name);
      return value;
    });
    expect(asked).toEqual(variablesIn(template));
    expect(fillVariables(template.split('$').join('$$'), () => value)).toBe(template);
    expect(fillVariables('$a', () => value)).toBe(value);
  });
});
