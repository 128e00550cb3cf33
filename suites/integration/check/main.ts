// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The entry point of `paygym check`.
import { Fault, Grader, type Task, UsageError } from 'paygym';
import type { AppChecker, CheckConfig } from '#internal';
import { alipay } from './alipay.js';
import { appSettings } from './environment.js';
import { Stuck } from './happy-path.js';
import { LIBRARY } from './library/index.js';
import { environmentWithoutLiveKeys, holdsStripeLiveKey } from './live-keys.js';
import type { CheckProvider } from './provider.js';
import { outcomesOf, withLostApp } from './report.js';
import { sampleConfig } from './sample.js';
import { stripe } from './stripe.js';
import { type FirstBoot, userTask } from './task.js';
import { type CheckPlan, startSimulator } from './world.js';

const PROVIDERS: Readonly<Record<string, CheckProvider>> = { alipay, stripe };

function providerNamed(id: string): CheckProvider {
  const provider = PROVIDERS[id];
  if (!provider) throw new UsageError(`There is no provider named "${id}".`);
  return provider;
}

async function planFor(config: CheckConfig, announce: (message: string) => void): Promise<CheckPlan> {
  const provider = providerNamed(config.provider);
  const objection = provider.objectionTo(config);
  if (objection) throw new UsageError(`${config.file}: ${objection}`);
  if (holdsStripeLiveKey(config.start ?? '')) {
    throw new UsageError(`${config.file}: "start" holds a live key. Write $STRIPE_API_KEY in its place.`);
  }
  const { env, withheld } = await environmentWithoutLiveKeys(config.folder);
  if (config.start && withheld.size > 0) {
    const names = [...withheld].map(([name, place]) => `${name} (${place})`);
    announce(`Withheld from the app, as they may be live keys: ${names.join(', ')}.`);
  }
  return { config, provider, inherited: env };
}

const checker: AppChecker = {
  providers: Object.keys(PROVIDERS),
  scenarios: LIBRARY.map(({ scenario }) => scenario.id),
  sampleConfig: (id) => sampleConfig(id, providerNamed(id)),
  sdkLines: (id) => providerNamed(id).sdkLines,

  async settingsFor(config) {
    if (config.start || !config.url) {
      throw new UsageError(`--env is for an app that you start yourself, but ${config.file} has "start".`);
    }
    const plan = await planFor(config, () => {});
    const { gateway, settings } = await startSimulator(plan, config.url);
    await gateway.close();
    const common = { PORT: new URL(config.url).port || '80', APP_BASE_URL: config.url };
    return appSettings(config, { ...common, ...settings }, { GATEWAY_TIMEOUT_MS: '1000' }, plan.inherited);
  },

  async chaosTask(config, announce) {
    const firstBoot: FirstBoot = {};
    const task = userTask(await planFor(config, announce), [], firstBoot) as Task;
    return { task, problem: () => problemOf(firstBoot) };
  },

  async check(config, options) {
    const { seed, only, signal, onLog } = options;
    const plan = await planFor(config, options.announce);
    const entries = LIBRARY.filter(({ scenario }) => only.length === 0 || only.includes(scenario.id));
    const firstBoot: FirstBoot = {};
    const task = userTask(plan, entries, firstBoot) as Task;
    const grader = new Grader({ sandbox: 'none' });
    const grade = await grader.grade(task, new Map(), { seed, signal, onLog }).finally(() => grader.close());
    const base = { provider: config.provider, seed, durationMs: grade.durationMs };
    const problem = problemOf(firstBoot);
    if (problem) return { ...base, verdict: 'not-checked', problem, findings: [], passed: [], notRun: [] };
    if (grade.outcome === 'ungraded')
      throw new Fault('grader', `paygym itself failed: ${grade.fault.detail}`);
    if (!firstBoot.situation) throw new Fault('grader', 'The app was never ready.');
    const outcomes = outcomesOf(grade.items, firstBoot.situation, options);
    return { ...base, ...(firstBoot.isLost ? withLostApp(outcomes, options) : outcomes) };
  },
};

function problemOf({ situation, error }: FirstBoot) {
  if (situation || error === undefined) return undefined;
  if (error instanceof Stuck) return error.problem;
  throw error;
}

export default checker;
