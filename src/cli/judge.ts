import { resolve } from 'node:path';
import { Option } from 'commander';
import { selectJudge } from '../agents/judge/select.js';
import { loadEnvironment, type Variables } from '../agents/keys.js';
import type { PriceOverrides } from '../agents/prices.js';
import type { Judge } from '../contract/judge.js';
import { LAYERS, type Layer } from '../contract/layers.js';
import type { Task } from '../contract/task.js';
import type { Agreement } from '../grade/judge/agreement.js';
import type { GradingTerms } from '../run/records.js';
import { UsageError } from '../support/errors.js';
import { printable } from '../support/printable.js';
import { clip } from '../support/text.js';
import { expandAlias } from './config/aliases.js';
import { type ConfigFlags, loadConfig } from './config/load.js';
import { announce, columns } from './output.js';

export interface JudgeFlags extends ConfigFlags {
  judge?: string;
  judgeBaseUrl?: string;
  prices?: PriceOverrides;
}

export function judgeOption(description = 'also grade the judged items, with this model'): Option {
  return new Option('--judge <provider/model>', `${description}; folder:DIR writes the prompts to a folder`);
}

export function judgeBaseUrlOption(): Option {
  return new Option('--judge-base-url <url>', "the address of the judge's model server");
}

/** For commands that take only aliases from the config file. They never switch on its judge. */
export async function withJudgeAlias(flags: JudgeFlags): Promise<JudgeFlags> {
  if (flags.judge === undefined || /[/:]/.test(flags.judge)) return flags;
  const file = await loadConfig(flags);
  const judge = expandAlias(flags.judge, file?.config.aliases);
  if (file?.config.aliases) announce(printable(`Using the aliases of ${file.path}: the judge is ${judge}.`));
  return { ...flags, judge };
}

/** The judge that the flags ask for, with its key checked. */
export function judgeFrom(flags: JudgeFlags, tasks: readonly Task[], keys?: Variables): Judge | undefined {
  if (flags.judge === undefined) {
    if (flags.judgeBaseUrl !== undefined)
      throw new UsageError('--judge-base-url needs --judge PROVIDER/MODEL.');
    return undefined;
  }
  const env = keys ?? loadEnvironment(process.cwd());
  const notify = (message: string): void => announce(`The judge ${printable(message)}`);
  const judge = selectJudge(flags.judge, { baseUrl: flags.judgeBaseUrl, env, notify, prices: flags.prices });
  const unjudged = tasks.filter(({ items }) => !items.some(({ layer }) => layer === 'judge'));
  if (unjudged.length > 0) {
    announce(`The judge has nothing to decide in ${clip(unjudged.map(({ id }) => id).join(', '), 300)}.`);
  }
  return judge;
}

/** What a run records of its judge, so that it is found again from any working folder. */
export function judgeSettings({ name }: Judge, baseUrl: string | undefined): GradingTerms['judge'] {
  const folder = /^folder:(.+)/s.exec(name)?.[1];
  return { model: name, baseUrl: baseUrl ?? null, ...(folder && { folder: resolve(folder) }) };
}

/** A judge adds its layer, and its layer needs one. */
export function layersWith(judge: Judge | GradingTerms['judge'], layers: readonly Layer[]): Layer[] {
  if (!judge && layers.includes('judge')) {
    throw new UsageError(
      'The judge layer needs a model. Add --judge PROVIDER/MODEL. Leave "judge" out to do without.',
    );
  }
  return LAYERS.filter((layer) => (layer === 'judge' ? judge !== undefined : layers.includes(layer)));
}

/** A line for each item and for each disagreement, and the total. */
export function describeAgreements(measured: readonly { task: string; judge: Agreement }[]): string {
  const blocks = measured.filter(({ judge }) => judge.items.length > 0).map(describeAgreement);
  const sum = (count: (agreement: Agreement) => number): number =>
    measured.reduce((total, { judge }) => total + count(judge), 0);
  const agreed = `${sum(({ agreed }) => agreed)} of ${sum(({ total }) => total)}`;
  const tokens = sum(({ usage }) => usage.inputTokens + usage.outputTokens);
  return [...blocks, `In total the judge agrees on ${agreed}, and took ${tokens} tokens.`].join('\n\n');
}

function describeAgreement({ task, judge }: { task: string; judge: Agreement }): string {
  const disagreements = judge.cases
    .filter(({ status, expected }) => status !== expected)
    .map(
      ({ item, solution, expected, status, happened }) =>
        `  DISAGREES  ${item} on ${solution}: ${status}, not ${expected}. ${printable(clip(happened, 400))}`,
    );
  return [
    `${task}: the judge ${printable(judge.model)} agrees on ${judge.agreed} of ${judge.total}`,
    columns(judge.items.map(({ id, agreed, total }) => [`  ${id}`, `${agreed} of ${total}`])),
    ...disagreements,
    ...judge.ungraded.map(({ solution, detail }) => `  UNGRADED  ${solution}: ${printable(detail)}`),
  ].join('\n');
}
