import { pinnedSource } from '../packs/source.js';
import { gradingTermsOf } from '../run/records.js';
import { shellCommand } from '../support/shell.js';
import type { Attempt } from './attempts.js';

/** The command, for a POSIX shell, that grades an attempt's snapshot again. */
export function reproduceCommand({ run, plan, task, layers, judge, result }: Attempt): string {
  // A folder that starts with a dash would be read as a flag.
  const directory = run.directory.replace(/^-/, './-').replace(/\/$/, '');
  const snapshot = `${directory}/attempts/${plan.id}/snapshot`;
  const seed = String(result?.seed ?? plan.seed);
  const words = ['paygym', 'grade', task, snapshot, '--seed', seed, '--layers', layers.join(',')];
  const packName = run.manifest.tasks.find(({ id }) => id === task)?.pack;
  const pack = run.manifest.packs?.find(({ name }) => name === packName);
  if (pack) words.push('--pack', pinnedSource(pack));
  const judgeBaseUrl = gradingTermsOf(run.manifest, task).judge?.baseUrl;
  if (judge) words.push('--judge', judge, ...(judgeBaseUrl ? ['--judge-base-url', judgeBaseUrl] : []));
  if (run.manifest.settings.live) words.push('--live');
  return shellCommand(words);
}
