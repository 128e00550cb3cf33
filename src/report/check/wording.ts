import type { CheckFinding, CheckReport } from '../../contract/app-check.js';
import { plural } from '../../support/text.js';
import { groupBy } from '../collections.js';
import { formatAmount } from '../money.js';

export function describeVerdict({ verdict, findings, passed, notRun }: CheckReport): string {
  if (verdict === 'not-checked') return 'not checked: an honest payment must work first';
  const unsafe = findings.filter(({ level }) => level === 'unsafe').length;
  const advice = findings.length - unsafe;
  const counts = [
    unsafe > 0 ? `${plural(unsafe, 'scenario')} failed` : 'nothing unsafe was found',
    ...(advice > 0 ? [`${advice} gave advice`] : []),
    `${passed.length} passed`,
    ...(notRun.length > 0 ? [`${notRun.length} did not run`] : []),
  ];
  const name = verdict === 'unsafe' && notRun.length > 0 ? 'unsafe, and incomplete' : verdict;
  return `${name}: ${counts.join(', ')}`;
}

export function describeCost({ cost, loss }: CheckFinding): string {
  return loss ? `${cost} Here: ${formatAmount(loss)} in ${loss.label}.` : cost;
}

export function notRunByReason({ notRun }: CheckReport): { reason: string; ids: string[] }[] {
  return groupBy(notRun, ({ reason }) => reason).map((group) => ({
    reason: group[0].reason,
    ids: group.map(({ id }) => id),
  }));
}
