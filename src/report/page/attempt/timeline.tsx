import type { VNode } from 'preact';
import type { TimelineEvent } from '../../../contract/grade.js';
import { distinct } from '../../collections.js';
import { Quoted } from '../elements.js';

/** The app stands between the two, as it does in most messages. */
const USUAL_PARTIES = ['buyer', 'app', 'gateway'];
const MAX_TEXT_LENGTH = 400;

/** A sequence diagram that is also a plain list, for a narrow screen or a screen reader. */
export function Timeline({ events }: { events: readonly TimelineEvent[] }): VNode {
  const present = distinct(events.flatMap(({ from, to }) => [from, to]));
  const parties = distinct([...USUAL_PARTIES.filter((party) => present.includes(party)), ...present]);
  // Until its first event, an item only waited for the app to start.
  const startMs = events[0]?.atMs ?? 0;
  return (
    <div class="timeline" style={{ '--lanes': parties.length }}>
      <div class="parties" aria-hidden="true">
        {parties.map((party) => (
          <b key={party}>{party}</b>
        ))}
      </div>
      <ol aria-label="Timeline">
        {events.map((event, index) => (
          <Message
            key={index}
            event={{ ...event, atMs: event.atMs - startMs }}
            from={parties.indexOf(event.from)}
            to={parties.indexOf(event.to)}
          />
        ))}
      </ol>
    </div>
  );
}

function Message({ event, from, to }: { event: TimelineEvent; from: number; to: number }): VNode {
  // After the column for the time, each lane is two columns wide, with its line between them.
  const lineOf = (lane: number): number => 3 + 2 * lane;
  const overhang = from === to ? 1 : 0;
  const span = `${lineOf(Math.min(from, to)) - overhang} / ${lineOf(Math.max(from, to)) + overhang}`;
  const direction = from < to ? 'rightward' : 'leftward';
  return (
    <li>
      <small>{(event.atMs / 1000).toFixed(2)} s</small>
      <div class={`message ${from === to ? 'own' : direction}`} style={{ '--span': span }}>
        <b class="route">{from === to ? event.from : `${event.from} → ${event.to}`} </b>
        <Quoted text={event.text} limit={MAX_TEXT_LENGTH} />
      </div>
    </li>
  );
}
