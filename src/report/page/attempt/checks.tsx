import type { VNode } from 'preact';
import type { ItemResult } from '../../../contract/grade.js';
import type { Requirement } from '../../../contract/task.js';
import { plural } from '../../../support/text.js';
import { type Group, groupBy } from '../../collections.js';
import type { GradeOutline } from '../../html/data.js';
import { formatAmount } from '../../money.js';
import { describeOrigin } from '../../origin.js';
import { Badge, Fold, Prose, Quoted } from '../elements.js';
import type { ShownAttempt } from '../model.js';
import { Loaded, Screenshot } from './loaded.js';
import { Timeline } from './timeline.js';

const QUOTED_CODE = /^\S+:\d+: /;

interface ChecksProps {
  attempt: ShownAttempt;
  counts: GradeOutline['counts'];
  requirements: readonly Requirement[];
}

interface ItemProps {
  attempt: ShownAttempt;
  item: ItemResult;
}

export function Checks({ attempt, counts, requirements }: ChecksProps): VNode {
  const isPerfect = counts.failed + counts.noEvidence === 0;
  return (
    <>
      {!isPerfect && (
        <Loaded attempt={attempt} kind="failures" name="evidence of its failures">
          {({ failed, noEvidence }) => [
            failed.length > 0 && (
              <Failures key="failed" attempt={attempt} items={failed} requirements={requirements} />
            ),
            noEvidence.length > 0 && (
              <NoEvidence key="none" attempt={attempt} causes={noEvidence} open={failed.length === 0} />
            ),
          ]}
        </Loaded>
      )}
      {counts.passed > 0 && (
        <Fold
          class="card group passed"
          summary={<h2>{plural(counts.passed, 'check')} passed</h2>}
          open={isPerfect}
        >
          <Loaded attempt={attempt} kind="passes" name="evidence of its passed checks">
            {(items) => items.map((item, index) => <FoldedItem key={index} attempt={attempt} item={item} />)}
          </Loaded>
        </Fold>
      )}
    </>
  );
}

function Failures({
  attempt,
  items,
  requirements,
}: Omit<ChecksProps, 'counts'> & { items: ItemResult[] }): VNode {
  // The items come worst first, so the requirement with the worst failure leads.
  const groups = groupBy(items, (item) => item.requirement);
  return (
    <Fold class="card group failed" summary={<h2>{plural(items.length, 'check')} failed</h2>} open>
      {groups.map((group) => (
        <section class="requirement" key={group[0].requirement}>
          <h3>
            <small>
              Requirement <code>{group[0].requirement}</code>
            </small>
            <Prose text={requirements.find(({ id }) => id === group[0].requirement)?.text ?? ''} />
          </h3>
          {group.map((item, index) => (
            <Failure key={index} attempt={attempt} item={item} isWorst={item === items[0]} />
          ))}
        </section>
      ))}
    </Fold>
  );
}

function Failure({ attempt, item, isWorst }: ItemProps & { isWorst: boolean }): VNode {
  return (
    <article class={`failure ${item.severity}`}>
      <header>
        <div>
          <h4>
            <Badge tone="bad">failed</Badge> <Prose text={item.title} />
          </h4>
          <ItemFacts item={item} />
        </div>
        {item.loss && (
          <p class="cost">
            <b class="loss">{formatAmount(item.loss)}</b> <small>{item.loss.label}</small>
          </p>
        )}
      </header>
      <Evidence attempt={attempt} item={item} showsTimeline={isWorst} />
    </article>
  );
}

function NoEvidence({
  attempt,
  causes,
  open,
}: {
  attempt: ShownAttempt;
  causes: Group<ItemResult>[];
  open: boolean;
}): VNode {
  const heading = <h2>{plural(causes.flat().length, 'check')} gave no evidence</h2>;
  return (
    <Fold class="card group no-evidence" summary={heading} open={open}>
      <p class="note">
        These could not be decided, mostly because the solution never got far enough. They earn nothing.
      </p>
      {causes.map((items, cause) => (
        <div class="cause" key={cause}>
          <p>
            <b>Cause:</b> <Quoted text={items[0].evidence.happened} />
          </p>
          {items.map((item, index) => (
            <FoldedItem key={index} attempt={attempt} item={item} />
          ))}
        </div>
      ))}
    </Fold>
  );
}

function FoldedItem({ attempt, item }: ItemProps): VNode {
  const summary = (
    <span>
      <Prose text={item.title} /> <ItemFacts item={item} />
    </span>
  );
  return (
    <Fold class="item" summary={summary}>
      <Evidence attempt={attempt} item={item} />
    </Fold>
  );
}

function ItemFacts({ item: { severity, layer, dimension, id, origin } }: { item: ItemResult }): VNode {
  return (
    <small>
      <span class={`severity-${severity}`}>{severity}</span> ·{' '}
      {layer === 'judge' ? 'judged by a model' : layer} · {dimension} · {id}
      {origin && (
        <>
          {' '}
          · <Quoted text={describeOrigin(origin)} />
        </>
      )}
    </small>
  );
}

function Evidence({ attempt, item, showsTimeline }: ItemProps & { showsTimeline?: boolean }): VNode {
  const { evidence, timeline = [], screenshot } = item;
  const isJudged = item.layer === 'judge' && item.status !== 'no-evidence';
  return (
    <>
      <dl class="fields">
        {evidence.sent.length > 0 && (
          <div>
            <dt>Sent</dt>
            <dd>
              <ol>
                {evidence.sent.map((step, index) => (
                  <li key={index}>
                    <Quoted text={step} />
                  </li>
                ))}
              </ol>
            </dd>
          </div>
        )}
        <div>
          <dt>Expected</dt>
          <dd>
            <Quoted text={evidence.expected} />
          </dd>
        </div>
        <div>
          <dt>{isJudged ? 'Judge said' : 'Happened'}</dt>
          <dd class="happened">
            {isJudged ? <Judgement text={evidence.happened} /> : <Quoted text={evidence.happened} />}
          </dd>
        </div>
      </dl>
      {timeline.length > 0 && (
        <Fold class="exhibit" summary={`Timeline, ${plural(timeline.length, 'event')}`} open={showsTimeline}>
          <Timeline events={timeline} />
        </Fold>
      )}
      {screenshot && (
        <Fold class="exhibit" summary="Screenshot" open>
          <Screenshot
            attempt={attempt}
            kind="screenshot"
            path={screenshot}
            caption="The browser when the check ended"
          />
        </Fold>
      )}
    </>
  );
}

/** The judge's reasoning, and then its quotes, each a line of `file:line: code`. */
function Judgement({ text }: { text: string }): VNode {
  const lines = text.split('\n');
  const firstQuote = lines.findLastIndex((line) => !QUOTED_CODE.test(line)) + 1;
  return (
    <>
      <Quoted text={lines.slice(0, firstQuote).join('\n')} />
      {firstQuote < lines.length && (
        <pre class="quotes">
          <Quoted text={lines.slice(firstQuote).join('\n')} />
        </pre>
      )}
    </>
  );
}
