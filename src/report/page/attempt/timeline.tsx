import type { VNode } from 'preact';
import type { TimelineEvent } from '../../../contract/grade.js';
import { laneSpan, lanesOf } from '../../lanes.js';
import { Quoted } from '../elements.js';

const MAX_TEXT_LENGTH = 400;

/** A sequence diagram that is also a plain list, for a narrow screen or a screen reader. */
export function Timeline({ events }: { events: readonly TimelineEvent[] }): VNode {
  const parties = lanesOf(events);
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
  const { span, direction } = laneSpan(from, to);
  return (
    <li>
      <small>{(event.atMs / 1000).toFixed(2)} s</small>
      <div class={`message ${direction}`} style={{ '--span': span }}>
        <b class="route">{from === to ? event.from : `${event.from} → ${event.to}`} </b>
        <Quoted text={event.text} limit={MAX_TEXT_LENGTH} />
      </div>
    </li>
  );
}
