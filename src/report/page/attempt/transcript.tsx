import type { VNode } from 'preact';
import type { Parts, TranscriptStep } from '../../html/data.js';
import { Fold, Quoted } from '../elements.js';
import type { ShownAttempt } from '../model.js';
import { Screenshot } from './loaded.js';

const MAX_MESSAGE_LENGTH = 1200;
const MAX_PREVIEW_LENGTH = 200;

export function Transcript({
  attempt,
  steps,
  asides,
}: Parts['transcript'] & { attempt: ShownAttempt }): VNode {
  return (
    <ol class="card transcript" aria-label="Transcript">
      {steps.map(({ source, message, reasoning, isCopied, calls }, index) => (
        <li key={index} class={source === 'agent' ? 'agent' : undefined}>
          <p class="speaker">
            <b>{source}</b>{' '}
            <small>
              step {index + 1}
              {isCopied && ', copied context'}
            </small>
          </p>
          <div>
            {reasoning && (
              <Fold class="reasoning" summary="Reasoning">
                <Quoted text={reasoning} />
              </Fold>
            )}
            {message && <Quoted text={message} limit={MAX_MESSAGE_LENGTH} />}
            {calls.map((call, number) => (
              <Call key={number} attempt={attempt} call={call} />
            ))}
          </div>
        </li>
      ))}
      {asides && (
        <li>
          <p class="speaker">
            <b>aside</b>
          </p>
          <Fold class="call" summary="Sent to the model outside any step">
            <pre>
              <Quoted text={asides} />
            </pre>
          </Fold>
        </li>
      )}
    </ol>
  );
}

function Call({ attempt, call }: { attempt: ShownAttempt; call: TranscriptStep['calls'][number] }): VNode {
  const summary = (
    <code>
      <b>{call.name}</b> {call.input.slice(0, MAX_PREVIEW_LENGTH)}
    </code>
  );
  return (
    <Fold class="call" summary={summary}>
      <pre>
        <Quoted text={call.input} />
      </pre>
      <small>Result</small>
      <pre>
        <Quoted text={call.output} />
      </pre>
      {call.images.map((path) => (
        <Screenshot
          key={path}
          attempt={attempt}
          kind="transcript-image"
          path={path}
          caption="What the agent saw"
        />
      ))}
    </Fold>
  );
}
