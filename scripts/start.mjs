// `npm start` sets the clone up, then runs the demo, or the command that follows `--`. Either installs the stacks that it needs.
import { availableParallelism } from 'node:os';
import { importBuilt, setUp } from './setup/everything.mjs';
import { say } from './setup/shell.mjs';

const DEMO = [
  'run',
  'alipay/page-pay',
  '--agent',
  'reference',
  '--agent',
  'careless',
  '--agent',
  'noop',
  '--seed',
  '0',
  // A failing check waits for work that might be queued, so grading the flawed baselines leaves a core idle.
  '--concurrency',
  String(Math.min(availableParallelism() + 1, 6)),
];

/** The demo runs only paygym's own code, so it may go on without a sandbox. No other command does that unasked. */
async function demoArguments() {
  const { diagnoseBrowser, diagnoseSandbox } = await importBuilt('run/diagnose.js');
  const [sandbox, browser] = await Promise.all([diagnoseSandbox(), diagnoseBrowser()]);
  const args = [...DEMO];
  say('Demo: three baselines, and no model, on the two Alipay shop tasks.');
  if (sandbox.state !== 'ok') {
    say(`Left out: the sandbox. ${sandbox.detail}`);
    args.push('--sandbox', 'none');
  }
  if (browser.state !== 'ok') {
    say(`Left out: the e2e layer. ${browser.detail}`);
    args.push('--layers', 'static,unit,integration');
  }
  return args;
}

await setUp();
if (process.argv.length === 2) process.argv.push(...(await demoArguments()));
// npm moves to the project's folder, but paths on the command line mean the folder that the user is in.
process.chdir(process.env.INIT_CWD ?? '.');
await importBuilt('cli/main.js');
