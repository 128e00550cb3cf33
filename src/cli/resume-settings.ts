// What a resume may change about a run.

import { CLI_NAMES } from '../agents/cli/adapters.js';
import type { RunManifest, RunSettings } from '../run/records.js';
import { spentSoFar } from '../run/spend-log.js';
import { formatUsd } from '../support/dollars.js';
import { unknownName } from '../support/nearest.js';
import { pricesIn } from './config/apply.js';
import { loadConfig } from './config/load.js';
import { announce } from './output.js';
import type { ReopenFlags } from './run-reopen.js';
import { withWholePaths } from './run-setup.js';

export interface ResumeFlags extends ReopenFlags {
  queue?: string;
  maxRunCost?: number;
  skill?: string[];
  agentBinary?: Record<string, string>;
  config?: string;
}

/** The settings to record from now on. */
export async function settingsAfter(
  recorded: RunSettings,
  flags: ResumeFlags,
  agentsWork: boolean,
): Promise<RunSettings> {
  const settings = { ...recorded };
  if (flags.maxRunCost !== undefined) settings.maxRunCostUsd = flags.maxRunCost;
  // Once recorded, a wrong name would stop every later resume.
  const stranger = Object.keys(flags.agentBinary ?? {}).find((name) => !CLI_NAMES.includes(name));
  if (stranger !== undefined)
    throw unknownName('agent CLI', stranger, CLI_NAMES, `The choices are ${CLI_NAMES.join(', ')}.`);
  if (flags.agentBinary)
    settings.agentBinaries = { ...recorded.agentBinaries, ...withWholePaths(flags.agentBinary) };
  const file = flags.config === undefined ? undefined : await loadConfig(flags);
  if (file) settings.prices = { ...pricesIn(file.config), ...recorded.prices };
  // The report must warn if any agent worked without a sandbox.
  if (flags.sandbox === 'none' && agentsWork) settings.sandbox = 'none';
  return settings;
}

export function announceBudget(directory: string, { settings, attempts }: RunManifest): void {
  if (settings.maxRunCostUsd === undefined) return;
  const spent = formatUsd(spentSoFar(directory, attempts));
  announce(`So far the run has spent ${spent} of its budget of $${settings.maxRunCostUsd}.`);
}
