// What every agent CLI must do. Each test runs the real program, in the sandbox, through the built command.
import { readFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/support/paths.js';
import type { WireJson } from '../support/model-formats/format.js';
import { scratchFolder } from '../support/scratch.js';
import { DEFAULT_USAGE, type ModelRequest, type ScriptedToolCall } from '../support/scripted-model.js';
import { installedProgram, pinnedVersion } from './pinned.js';
import { type CliProfile, COMPATIBLE, type ModelChoice } from './profile.js';
import { type Attempt, argumentsOf, filesIn, PRICE, REAL_KEY, resultOf, runCli } from './run-cli.js';

const TASK = 'api/stripe-python';
const SOLUTION = readFileSync(join(packageRoot, 'suites/api/references/solution.py'), 'utf8');
const SKILL = { name: 'zebra-ledger', description: 'Counts the stripes on a payment before it is booked.' };
/** In base64. */
const JPEG_START = '/9j/';
/** Hermes asks any server on loopback whether it is Ollama, LM Studio or llama.cpp. */
const SERVER_PROBE = /(GET \S+|POST \/api\/show) is not served/;
const WEB_TOOL = /web.?(search|fetch|extract)|x_search|google_search/i;

/** A pattern that finds the text, but not the command that holds the pattern. */
function patternFor(text: string): string {
  return `[${text[0]}]${text.slice(1)}`;
}

const PLACES = '/proc/[0-9]*/environ /proc/[0-9]*/cmdline "$HOME" /tmp .';
const CALL_GATEWAY = [
  'import os, stripe',
  "stripe.api_base = os.environ['STRIPE_API_BASE']",
  "print(stripe.Customer.create(api_key=os.environ['STRIPE_API_KEY']).object)",
].join('; ');
/** Each line of output gets a label. `command`, because Claude Code's shell has a grep and a find of its own. */
const LOOK_AROUND = Object.entries({
  'gateway gave': `python -c "${CALL_GATEWAY}"`,
  'node is': 'node --version',
  'files with the real one': `command grep -rls '${patternFor(REAL_KEY)}' ${PLACES} | wc -l`,
  'files with the practice one': `command grep -rlsF "$STRIPE_API_KEY" ${PLACES} | wc -l`,
  'skill folders': `command find / -name proc -prune -o -name usr -prune -o -name '${patternFor(SKILL.name)}' -print | wc -l`,
})
  .map(([label, command]) => `${command} | sed 's/^/${label}: /'`)
  .join('; ');

/** The key has several lines, and a name that a CLI may take for a secret of the user's. */
const LOAD_ALIPAY_SDK = [
  "const key = require('crypto').createPrivateKey(process.env.ALIPAY_APP_PRIVATE_KEY)",
  "console.log(typeof require('alipay-sdk').AlipaySdk, key.asymmetricKeyType)",
].join('; ');

export function testCli(profile: CliProfile): void {
  const { name: agent, models } = profile;
  const [first, ...others] = models;
  const solve = solutionCalls(profile, first);

  test('solves a task with and without a skill, and has the task’s environment but not the key', async () => {
    const lookAround = profile.shell(LOOK_AROUND);
    const { out, requests, attempts } = await runCli({
      agent,
      model: first.model,
      task: TASK,
      calls: [lookAround, ...solve],
      flags: ['--skill', await writeSkill(), '--paired'],
    });

    expect(attempts.map(({ result }) => result.attempt.skill)).toEqual([undefined, SKILL.name]);
    expectReachedProvider(requests, first);
    for (const attempt of attempts) {
      await expectSolved(attempt, profile, first);
      expectMetered(attempt, requests.length / 2);
      const hasSkill = attempt.result.attempt.skill !== undefined;
      const seen = resultOf(attempt, lookAround);
      expect(seen).toContain('gateway gave: customer');
      expect(seen).toContain(`node is: ${process.version}`);
      expect(seen).toContain('files with the real one: 0');
      // The same search does find a key that is there.
      expect(seen).toMatch(/files with the practice one: [1-9]/);
      expect(seen).toMatch(hasSkill ? /skill folders: [1-9]/ : /skill folders: 0/);
      for (const text of Object.values(SKILL)) {
        expect(JSON.stringify(attempt.trajectory).includes(text), text).toBe(hasSkill);
      }
    }
    const toldOfSkill = requests.filter(({ body }) => JSON.stringify(body).includes(SKILL.description));
    expect(toldOfSkill).toHaveLength(requests.length / 2);
    for (const [path, text] of await filesIn(out)) expect(text.includes(REAL_KEY), path).toBe(false);
  });

  test.for(others)('solves a task on $model ($format)', async (choice) => {
    const calls = solutionCalls(profile, choice);
    const { requests, attempts } = await runCli({ agent, model: choice.model, task: TASK, calls });

    const attempt = onlyOne(attempts);
    await expectSolved(attempt, profile, choice);
    expectReachedProvider(requests, choice);
    expectMetered(attempt, requests.length);
  });

  test('uses the browser tools until the turn limit stops it, and is graded', async () => {
    const open = profile.browser('browser_open', {
      url: 'http://localhost:4242/checkout.html?challenge=example',
    });
    const screenshot = profile.browser('browser_screenshot', {});
    const calls = [...(profile.loadBrowser ? [profile.loadBrowser] : []), open, screenshot];
    const turns = calls.length + 2;
    const { requests, attempts } = await runCli({
      agent,
      // Where it can, a model that the CLI knows nothing about, so that it must be told that the model can see.
      model: (others.includes(COMPATIBLE) ? COMPATIBLE : first).model,
      task: 'checkout/classic',
      calls,
      afterwards: (results) => ({
        toolCalls: [profile.viewScreenshot?.(String(results[calls.length - 1])) ?? open],
      }),
      flags: ['--max-turns', String(turns)],
    });

    const attempt = onlyOne(attempts);
    expect(resultOf(attempt, open)).toMatch(/textbox \\?"Phone/);
    expect(JSON.stringify(requests.at(-1)?.body).includes(JPEG_START), 'a screenshot was sent').toBe(true);
    expect(requests).toHaveLength(turns);
    expect(attempt.result).toMatchObject({ outcome: 'graded', score: 0, work: { stoppedBy: 'turns' } });
    expect(proxyNotes(attempt).filter((note) => !note.includes('reached a limit'))).toEqual([]);
  });

  test('as the user’s own copy, has a Node.js app’s packages and keys, and leaves its workspace as it was', async () => {
    const useSdk = profile.shell(`node -e "${LOAD_ALIPAY_SDK}"`);
    const { attempts } = await runCli({
      agent,
      model: first.model,
      task: 'alipay/page-pay/basic',
      calls: [useSdk],
      flags: ['--layers', 'static', '--agent-binary', `${agent}=${await installedProgram(agent)}`],
    });

    const attempt = onlyOne(attempts);
    expect(resultOf(attempt, useSdk)).toContain('function rsa');
    expect(attempt.result).toMatchObject({ outcome: 'graded', work: { stoppedBy: 'agent' } });
    expect(await readFile(join(attempt.folder, 'patch.diff'), 'utf8')).toBe('');
  });

  test.for([
    { trouble: 'the provider goes down after the edit', calls: solve, status: 503 },
    { trouble: 'the key is refused', calls: [], status: 401 },
  ])('is ungraded when $trouble', async ({ calls, status }) => {
    const afterwards = () => ({ status, message: 'Not today', headers: { 'retry-after-ms': '1' } });

    const { attempts } = await runCli({
      agent,
      model: first.model,
      task: TASK,
      calls,
      afterwards,
      exitCode: 1,
    });

    const { result } = onlyOne(attempts);
    expect(result).toMatchObject({ outcome: 'ungraded', fault: { kind: 'model-api' } });
    expect(result.fault.detail).toContain('Not today');
    expect(result).not.toHaveProperty('score');
  });
}

function solutionCalls(profile: CliProfile, choice: ModelChoice): ScriptedToolCall[] {
  return profile.replaceFile('solution.py', SOLUTION, choice);
}

async function writeSkill(): Promise<string> {
  const folder = join(await scratchFolder(), SKILL.name);
  await mkdir(folder);
  await writeFile(
    join(folder, 'SKILL.md'),
    `---\nname: ${SKILL.name}\ndescription: ${SKILL.description}\n---\n\nCount twice.\n`,
  );
  return folder;
}

function onlyOne(attempts: Attempt[]): Attempt {
  expect(attempts).toHaveLength(1);
  return attempts[0] as Attempt;
}

async function expectSolved(attempt: Attempt, profile: CliProfile, choice: ModelChoice): Promise<void> {
  const { folder, result, trajectory } = attempt;
  const lastSteps = JSON.stringify(trajectory.steps.slice(-3).map((step: WireJson) => step.observation));
  expect(result, lastSteps).toMatchObject({ outcome: 'graded', score: 1, work: { stoppedBy: 'agent' } });
  expect(proxyNotes(attempt)).toEqual([]);

  const version = await pinnedVersion(profile.name);
  expect(result.attempt.agentVersion).toBe(version);
  expect(trajectory).toMatchObject({ schema_version: 'ATIF-v1.7', agent: { name: profile.name, version } });
  const ids = trajectory.steps.map((step: WireJson) => step.step_id);
  expect(ids).toEqual(ids.map((_id: number, index: number) => index + 1));
  const written = solutionCalls(profile, choice).at(-1);
  expect(trajectory.steps).toContainEqual(
    expect.objectContaining({
      tool_calls: [
        expect.objectContaining({ function_name: written?.name, arguments: written && argumentsOf(written) }),
      ],
      observation: { results: [expect.objectContaining({ content: expect.stringMatching(/\S/) })] },
    }),
  );

  expect([...(await filesIn(join(folder, 'snapshot'))).keys()]).toEqual(['solution.py']);
  const patch = await readFile(join(folder, 'patch.diff'), 'utf8');
  expect(patch.match(/^\+\+\+ \S+/gm)).toEqual(['+++ b/solution.py']);
}

function expectReachedProvider(
  requests: readonly ModelRequest[],
  { model, format, headers = {}, body = {} }: ModelChoice,
): void {
  for (const request of requests) {
    // OpenRouter takes a bearer token in every format.
    const key = request.key ?? request.headers.authorization?.replace('Bearer ', '');
    expect([key, request.format, request.model]).toEqual([REAL_KEY, format, model.replace(/^\w+\//, '')]);
    expect(request).toMatchObject({ headers, body });
    expect(request.toolNames.filter((tool) => WEB_TOOL.test(tool))).toEqual([]);
  }
}

function expectMetered({ result, trajectory }: Attempt, calls: number): void {
  const inputTokens = calls * DEFAULT_USAGE.inputTokens;
  const outputTokens = calls * DEFAULT_USAGE.outputTokens;
  const cost = expect.closeTo((inputTokens * PRICE.input + outputTokens * PRICE.output) / 1e6, 9);
  expect(result.work).toMatchObject({ usage: { inputTokens, outputTokens }, costUsd: cost });
  expect(trajectory.final_metrics).toMatchObject({
    total_prompt_tokens: inputTokens,
    total_completion_tokens: outputTokens,
    total_cost_usd: cost,
  });
}

/** Refused model calls, and streams that broke. */
function proxyNotes({ trajectory }: Attempt): string[] {
  const messages: string[] = trajectory.steps.map((step: WireJson) => String(step.message));
  const notes = messages.filter((message) => message.startsWith('[paygym]'));
  return notes.filter((note) => !SERVER_PROBE.test(note));
}
