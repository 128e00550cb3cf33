import { stringify } from 'csv-stringify/sync';
import type { ReadRun } from '../../run/outline.js';
import { printable } from '../../support/printable.js';
import { type Attempt, gradeOf, listAttempts } from '../attempts.js';
import { formatTotal } from '../money.js';
import { judgeCost, solverCost, solverSpends, totalTokens } from '../spend.js';
import { verdictOf } from '../wording.js';

/** What is unknown stays empty. */
type Cell = string | number | null | undefined;

/** A spreadsheet set to split at semicolons starts a cell after each, and some trim a cell before reading it. */
const BEFORE_FORMULA = /(^\s+|;[\s"]*)(?=[=+\-@＝＋－＠])/g;

/** A row for each planned attempt. The byte order mark makes Excel read it as UTF-8. */
export function renderCsv(runs: readonly ReadRun[]): string {
  return stringify(listAttempts(runs).map(rowOf), {
    header: true,
    bom: true,
    record_delimiter: 'windows',
    escape_formulas: true,
    quoted_match: ';',
    cast: { string: (text) => printable(text).replace(BEFORE_FORMULA, "$1'") },
  });
}

function rowOf(attempt: Attempt): Record<string, Cell> {
  const { run, plan, design, result, versions } = attempt;
  const grade = gradeOf(attempt);
  const results = result ? [result] : [];
  const tokens = totalTokens(results.flatMap(solverSpends));
  return {
    run: run.directory,
    attempt: plan.id,
    suite: attempt.taskRecord.suite,
    task: attempt.task,
    cluster: design.cluster,
    level: design.level,
    task_digest: asText(attempt.taskDigest),
    agent: plan.agent,
    agent_version: versions.agent,
    model: plan.model,
    skill: plan.skill,
    skill_digest: versions.skill && asText(versions.skill),
    baseline: String(plan.baseline),
    trial: plan.trial,
    seed: plan.seed,
    layers: attempt.layers.join(' '),
    judge: attempt.judge,
    outcome: result?.outcome ?? 'unfinished',
    score: grade?.score,
    verdict: grade && verdictOf(grade.safe),
    items_passed: grade?.items.filter(({ status }) => status === 'pass').length,
    items: grade?.items.length,
    money_at_risk: grade?.moneyAtRisk.length ? formatTotal(grade.moneyAtRisk) : null,
    stopped_by: result?.work?.stoppedBy,
    input_tokens: tokens?.inputTokens,
    output_tokens: tokens?.outputTokens,
    cost_usd: solverCost(results).totalUsd,
    judge_cost_usd: judgeCost(results).totalUsd,
    agent_ms: result?.work?.durationMs,
    grading_ms: result?.durationMs,
    fault: result?.outcome === 'ungraded' ? `${result.fault.kind}: ${result.fault.detail}` : null,
    flags: result?.work?.flags.join(' | '),
  };
}

/** A spreadsheet would take a digest such as 1234e567 for a number, and lose its digits. */
function asText(digest: string): string {
  return `#${digest}`;
}
