// What resume and regrade share. A run folder may have come from anyone, and it names code to run and servers to call.
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { PackRecord } from '../contract/task.js';
import { isGitSource, pinnedSource } from '../packs/source.js';
import { groupBy } from '../report/collections.js';
import { readManifest } from '../run/folder-reader.js';
import type { GradingTerms, PlannedAttempt, RunManifest } from '../run/records.js';
import { gradingTermsOf } from '../run/records.js';
import { recoverRun } from '../run/recover.js';
import { SANDBOX_KINDS, type SandboxKind } from '../sandbox/sandbox.js';
import { UsageError } from '../support/errors.js';
import { packageVersion } from '../support/paths.js';
import { printable } from '../support/printable.js';
import { collect, concurrencyOption, oneOf } from './options.js';
import { announce } from './output.js';
import { holdRun, type RunHold, sandboxFlags } from './run-hold.js';

export interface ReopenFlags {
  pack?: string[];
  sandbox?: SandboxKind;
  concurrency: number;
}

export function withReopenFlags(command: Command): Command {
  const sandbox = new Option(
    '--sandbox <kind>',
    `${SANDBOX_KINDS.join(', ')} (default: the run's, unless none)`,
  );
  return command
    .option('--pack <source>', "a folder or git URL, in place of the run's packs; repeatable", collect)
    .addOption(sandbox.argParser(oneOf('sandbox', SANDBOX_KINDS)))
    .addOption(concurrencyOption('attempts'));
}

/** Locks a run's folder, and puts right what a killed process left in it. */
export function reopenRun(
  directory: string,
  command: string,
  work: (manifest: RunManifest, hold: RunHold) => Promise<void>,
): Promise<void> {
  // Nothing is written into a folder that is not a run's.
  readManifest(directory);
  return holdRun(directory, command, (hold) => {
    const manifest = readManifest(directory);
    recoverRun(directory, manifest);
    return work(manifest, hold);
  });
}

export function sandboxFor({ settings }: RunManifest, flags: ReopenFlags): SandboxKind {
  if (flags.sandbox) return flags.sandbox;
  if (settings.sandbox !== 'none') return settings.sandbox;
  throw new UsageError(
    'This run was made without a sandbox. Add --sandbox none if you trust all the code in it, or name another sandbox.',
  );
}

/** The flags that the next resume needs again. */
export function flagsToRepeat(flags: ReopenFlags, sandbox: SandboxKind): string[] {
  const packs = (flags.pack ?? []).flatMap((source) => ['--pack', source]);
  return [...packs, ...(flags.sandbox ? ['--sandbox', sandbox] : sandboxFlags(sandbox))];
}

/** The packs to load for these tasks. It names those of the run, since nobody typed them. */
export function packsFor(
  manifest: RunManifest,
  taskIds: readonly string[],
  flags: ReopenFlags,
): PackRecord[] {
  if (flags.pack) return flags.pack.map((source) => ({ name: source, source }));
  const names = manifest.tasks.filter(({ id }) => taskIds.includes(id)).map(({ pack }) => pack);
  const packs = (manifest.packs ?? []).filter(({ name }) => names.includes(name));
  for (const pack of packs) {
    const source = isGitSource(pack.source) ? pinnedSource(pack) : resolve(pack.source);
    announce(printable(`Running the code of the run's pack ${source} (--pack gives another).`));
  }
  return packs;
}

/** Says what will be run and where keys will go. `working` are the attempts whose agents have yet to work. */
export function announceUses(
  manifest: RunManifest,
  working: readonly PlannedAttempt[],
  graded: readonly string[],
): void {
  const { agentCommand, agentBinaries, baseUrl, ownServers, live, docs } = manifest.settings;
  const lines = new Set<string>();
  for (const { agent, model } of working) {
    if (agent === 'command') lines.add(`the agent command: ${agentCommand}`);
    if (agentBinaries?.[agent]) lines.add(`${agentBinaries[agent]} as ${agent}`);
    if (agent === 'builtin' && docs === 'live') lines.add('live docs from the web');
    const ownServer = ownServers?.find((server) => server.agent === agent && server.model === model);
    if (model) lines.add(describeModel(model, ownServer?.baseUrl ?? baseUrl));
  }
  for (const { judge } of graded.map((taskId) => gradingTermsOf(manifest, taskId))) {
    if (judge) lines.add(`the judge ${describeJudge(judge)}`);
  }
  if (graded.length > 0 && manifest.paygymVersion !== packageVersion)
    lines.add(`paygym ${packageVersion}, though ${manifest.paygymVersion} began the run`);
  if (live && graded.length > 0) lines.add('your own test account with the payment provider');
  for (const line of lines) announce(printable(`Using ${line}`));
}

function describeJudge({ model, baseUrl, folder }: NonNullable<GradingTerms['judge']>): string {
  return model.startsWith('folder:')
    ? `folder:${folder ?? model.slice('folder:'.length)}`
    : describeModel(model, baseUrl);
}

function describeModel(model: string, baseUrl: string | null): string {
  return `${model}, whose key goes to ${baseUrl ?? 'its provider'}`;
}

/** One group, unless a regrade gave some tasks layers or a judge of their own. */
export function groupByTerms(
  manifest: RunManifest,
  attempts: readonly PlannedAttempt[],
): { terms: GradingTerms; attempts: PlannedAttempt[] }[] {
  const groups = groupBy(attempts, ({ task }) => gradingTermsOf(manifest, task));
  return groups.map((group) => ({ terms: gradingTermsOf(manifest, group[0].task), attempts: [...group] }));
}
