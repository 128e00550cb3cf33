import { join } from 'node:path';
import { Command } from 'commander';
import { type Endpoint, resolveEndpoint } from '../../agents/endpoint.js';
import { loadEnvironment, redactor, type Variables } from '../../agents/keys.js';
import { assertPriced } from '../../agents/prices.js';
import { draftable, prepareTrials } from '../../drafts/draftable.js';
import { chooseRequirements } from '../../drafts/drafter/choose.js';
import { draftAll } from '../../drafts/drafter/drafter.js';
import { describeOutcomes } from '../../drafts/drafter/outcome-text.js';
import { TrialBench } from '../../drafts/trial/trial.js';
import { visibleLine } from '../../drafts/visible.js';
import { RunBudget } from '../../run/budget.js';
import { assertFolderIsFree } from '../../support/new-folder.js';
import { timestampForName } from '../../support/paths.js';
import { expandAlias } from '../config/aliases.js';
import { pricesIn } from '../config/apply.js';
import type { Config } from '../config/keys.js';
import { loadConfig } from '../config/load.js';
import { chooseSolvers } from '../config/solvers.js';
import { interruptSignal } from '../interrupt.js';
import { collect, RUN_NUMBERS, wholeNumber } from '../options.js';
import { announce, EXIT, print, printJson } from '../output.js';
import { chooseTask, type PackFlags, withPackFlags } from '../tasks.js';
import { type TrialFlags, trialSecondsOption } from '../trial-flags.js';

interface Options extends PackFlags, TrialFlags {
  model: string;
  baseUrl?: string;
  requirement?: string[];
  tries: number;
  maxTurns: number;
  maxMinutes: number;
  maxTokens: number;
  maxCost?: number;
  maxRunCost?: number;
  out?: string;
  json?: boolean;
}

export const command: Command = withPackFlags(
  new Command('draft'),
  'the file with the packs, aliases and prices',
)
  .argument('<task>')
  .requiredOption('-m, --model <model>', 'provider/model, or an alias such as sonnet')
  .option('--base-url <url>', "the model server's address")
  .option('--requirement <id>', 'draft for this one, even if it has a check; repeatable', collect)
  .option('--tries <n>', 'drafts that the model may submit for each requirement', wholeNumber(1, 20), 3)
  .addOption(trialSecondsOption())
  .option('--max-turns <n>', 'model calls for each requirement', RUN_NUMBERS.maxTurns, 30)
  .option('--max-minutes <n>', 'working time for each requirement', RUN_NUMBERS.maxMinutes, 30)
  .option('--max-tokens <n>', 'tokens for each requirement', RUN_NUMBERS.maxTokens, 2_000_000)
  .option('--max-cost <usd>', 'model cost for each requirement, in US dollars', RUN_NUMBERS.maxCost)
  .option('--max-run-cost <usd>', 'model cost for all of them', RUN_NUMBERS.maxCost)
  .option('--out <dir>', 'a new or empty folder for the transcripts (default: runs/draft-<time>)')
  .option('--json', 'print JSON')
  .action(draft);

async function draft(selector: string, options: Options): Promise<void> {
  const task = draftable(await chooseTask(selector, options));
  const { toDraft, waiting } = chooseRequirements(task, options.requirement);
  for (const { id } of waiting) announce(`${id} has a draft already, which waits for \`paygym review\`.`);
  if (toDraft.length === 0) {
    if (waiting.length === 0)
      announce('Every requirement has a check. --requirement ID drafts a further one.');
    if (options.json) printJson({ task: task.id, requirements: [] });
    return;
  }

  const config = (await loadConfig(options))?.config ?? {};
  const env = loadEnvironment(process.cwd());
  const endpoint = endpointFor(options, config, env);
  const prices = pricesIn(config);
  const { maxCost = config.maxCost, maxRunCost = config.maxRunCost } = options;
  if ((maxCost ?? maxRunCost) !== undefined) await assertPriced([endpoint.name], prices);
  const transcriptFolder = options.out ?? join('runs', `draft-${timestampForName()}`);
  await assertFolderIsFree(transcriptFolder);
  await prepareTrials(task, announce);

  const signal = interruptSignal();
  const redact = redactor(env);
  const outcomes = await draftAll(toDraft, {
    task,
    bench: new TrialBench(task, { timeoutMs: options.trialSeconds * 1000, signal }),
    endpoint,
    limits: {
      turns: options.maxTurns,
      timeMs: options.maxMinutes * 60_000,
      tokens: options.maxTokens,
      costUsd: maxCost,
    },
    tries: options.tries,
    account: new RunBudget(maxRunCost, prices).account(() => {}),
    transcriptFolder,
    signal,
    redact,
    notify: (message) => announce(visibleLine(redact(message))),
  });
  const result = {
    task: task.id,
    model: endpoint.name,
    transcripts: transcriptFolder,
    requirements: outcomes,
  };
  print(
    redact(options.json ? JSON.stringify(result, null, 2) : describeOutcomes(outcomes, transcriptFolder)),
  );
  if (outcomes.some(({ outcome }) => outcome !== 'kept')) process.exitCode = EXIT.negative;
}

function endpointFor({ model, baseUrl }: Options, config: Config, env: Variables): Endpoint {
  const solvers = chooseSolvers({ model: [model], baseUrl }, config);
  return resolveEndpoint(expandAlias(model, config.aliases), solvers.baseUrl, env);
}
