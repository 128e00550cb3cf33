import type { Rejection } from '../record.js';
import type { GradedRound, Report, Round } from './protocol.js';

type ItemSeen = GradedRound['items'][number];

/** Why this round speaks against the draft, if it does. */
export function objectionTo(draftId: string, round: Round, report: Report): Rejection | undefined {
  const where = `on the ${round.solution} with seed ${round.seed}`;
  if (report.kind === 'draft-did-not-load') return { kind: 'does-not-compile', detail: report.detail };
  if (report.kind !== 'graded') return { kind: 'throws', detail: `It broke ${where}. ${report.detail}` };
  if (report.readTheSource) {
    const detail = 'It reads check.files. It must tell right from wrong by what the running app does.';
    return { kind: 'reads-the-source', detail };
  }
  const drafted = report.items.find(({ id }) => id === draftId);
  if (!drafted) return { kind: 'throws', detail: `It gave no result ${where}.` };
  const missed = report.items.find((item) => item !== drafted && item.status !== 'pass');
  if (round.solution === 'mutant') return objectionOnMutant(drafted, missed, report.appDied, where);
  if (round.solution === 'starter') return objectionOnStarter(drafted, where);

  if (drafted.status !== 'pass') {
    const company = round.beside === 'all' ? ", beside the task's other checks" : '';
    return { kind: 'fails-the-reference', detail: `It does not pass ${where}${company}. ${told(drafted)}` };
  }
  if (report.appDied) return { kind: 'disturbs-other-checks', detail: `It leaves the app dead ${where}.` };
  if (!missed) return undefined;
  return {
    kind: 'disturbs-other-checks',
    detail: `Beside it, "${missed.id}" no longer passes ${where}. ${told(missed)}`,
  };
}

function objectionOnMutant(
  drafted: ItemSeen,
  happyPath: ItemSeen | undefined,
  appDied: boolean,
  where: string,
): Rejection | undefined {
  // A dead app fails any check, even one that expects nothing of it.
  if (appDied) return { kind: 'mutant-breaks-too-much', detail: `The app died or hung ${where}.` };
  if (drafted.status === 'pass')
    return { kind: 'cannot-fail', detail: `It passes ${where}. ${told(drafted)}` };
  if (drafted.status === 'no-evidence') {
    const detail = `It must fail ${where}, but never got that far. ${drafted.evidence.happened}`;
    return { kind: 'no-evidence-on-the-mutant', detail };
  }
  if (!happyPath) return undefined;
  return {
    kind: 'mutant-breaks-too-much',
    detail: `The happy path "${happyPath.id}" does not pass ${where}. ${told(happyPath)}`,
  };
}

function objectionOnStarter({ status }: ItemSeen, where: string): Rejection | undefined {
  if (status !== 'pass') return undefined;
  return {
    kind: 'passes-on-the-starter',
    detail:
      `It passes ${where}, so doing nothing would earn its points. First show, inside check.given, that the ` +
      'honest case works.',
  };
}

export function told({ evidence }: ItemSeen): string {
  return `Expected: ${evidence.expected}. Happened: ${evidence.happened}`;
}
