// The layout of a timeline as a sequence diagram.
import type { TimelineEvent } from '../contract/grade.js';
import { distinct } from './collections.js';

/** The app stands between the two, as it does in most messages. */
const USUAL_PARTIES = ['buyer', 'app', 'gateway'];

export function lanesOf(events: readonly TimelineEvent[]): string[] {
  const present = distinct(events.flatMap(({ from, to }) => [from, to]));
  return distinct([...USUAL_PARTIES.filter((party) => present.includes(party)), ...present]);
}

/** The grid columns that a message between two lanes takes, and its class. */
export function laneSpan(from: number, to: number): { span: string; direction: string } {
  // After the column for the time, each lane is two columns wide, with its line between them.
  const lineOf = (lane: number): number => 3 + 2 * lane;
  const overhang = from === to ? 1 : 0;
  const span = `${lineOf(Math.min(from, to)) - overhang} / ${lineOf(Math.max(from, to)) + overhang}`;
  if (from === to) return { span, direction: 'own' };
  return { span, direction: from < to ? 'rightward' : 'leftward' };
}
