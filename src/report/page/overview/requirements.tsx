import type { VNode } from 'preact';
import { plural } from '../../../support/text.js';
import type { FailedRequirement } from '../../breakdowns.js';
import { Bar, Card, Prose } from '../elements.js';
import { href } from '../route.js';
import type { Board } from './boards.js';

const MOST_SHOWN = 6;

export function MostFailed({ board }: { board: Board }): VNode | null {
  const ofBaselines = board.solvers.every(({ baseline }) => baseline);
  const among = ofBaselines ? 'baselines' : 'agents';
  const entries = board.failedRequirements.filter(
    ({ baseline, failed }) => baseline === ofBaselines && failed > 0,
  );
  if (entries.length === 0) return null;
  return (
    <Card
      title="Most failed requirements"
      note={`By how many of the ${among}' attempts failed one of its checks.`}
    >
      <ol class="most-failed">
        {entries.slice(0, MOST_SHOWN).map((entry) => {
          const query = { ...board.scope, among, broke: entry.requirement, tasks: entry.tasks.join(' ') };
          return (
            <Entry
              key={`${entry.requirement} ${entry.text}`}
              entry={entry}
              address={href('attempts', query)}
            />
          );
        })}
      </ol>
    </Card>
  );
}

function Entry({ entry, address }: { entry: FailedRequirement; address: string }): VNode {
  const { requirement, text, tasks, failed, noEvidence, attempts } = entry;
  return (
    <li>
      <div>
        <p>
          <a href={address}>{requirement}</a>{' '}
          <small>in {tasks.length > 2 ? plural(tasks.length, 'task') : tasks.join(', ')}</small>
        </p>
        <p class="statement">
          <Prose text={text} />
        </p>
      </div>
      <p>
        <b>
          {failed} of {attempts}
        </b>{' '}
        failed <Bar share={failed / attempts} />
        {noEvidence > 0 && <small>{noEvidence} more gave no evidence</small>}
      </p>
    </li>
  );
}
