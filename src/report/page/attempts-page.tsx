import type { VNode } from 'preact';
import { plural } from '../../support/text.js';
import { distinct } from '../collections.js';
import { solverLabel } from '../wording.js';
import { AttemptTable } from './attempt-table.js';
import { filterAttempts, outcomesIn } from './filters.js';
import type { Report } from './model.js';
import { href, type Route, replaceRoute } from './route.js';

const PAGE_LENGTH = 100;

export function AttemptsPage({ report, query }: { report: Report; query: Route['query'] }): VNode {
  const found = filterAttempts(report, query);
  const length = Number(query.length) || PAGE_LENGTH;
  const rows = report.summary.tasks;
  const menus = {
    suite: distinct(rows.map(({ suite }) => suite)),
    solver: distinct(rows.map(({ solver }) => solverLabel(solver))),
    task: distinct(report.attempts.map(({ taskLabel }) => taskLabel)).sort(),
    outcome: outcomesIn(report),
  };
  const choose = (name: string, value: string): void =>
    replaceRoute(href('attempts', { ...query, length: undefined, [name]: value }));

  return (
    <>
      <h1 tabIndex={-1}>Attempts</h1>
      <search class="filters">
        <label>
          search
          <input
            type="search"
            value={query.search ?? ''}
            onInput={(event) => choose('search', event.currentTarget.value)}
          />
        </label>
        {Object.entries(menus).map(([name, choices]) => (
          <Menu key={name} name={name} choices={choices} value={query[name] ?? ''} choose={choose} />
        ))}
      </search>
      <p class="note count" role="status">
        {found.length} of {plural(report.attempts.length, 'attempt')}, worst first and untouched starters
        last.{' '}
        {query.broke && (
          <span>
            Each failed a check of <code>{query.broke}</code>
            {query.tasks && ` in ${query.tasks.replaceAll(' ', ', ')}`}.{' '}
          </span>
        )}
        {query.among && <span>Only {query.among} are listed. </span>}
        {query.layers && <span>Each was graded on {query.layers.replaceAll(',', ', ')}. </span>}
        {found.length < report.attempts.length && <a href={href('attempts')}>Clear the filters</a>}
      </p>
      {found.length > 0 && (
        <div class="card">
          <AttemptTable attempts={found.slice(0, length)} />
        </div>
      )}
      {found.length > length && (
        <button type="button" onClick={() => choose('length', String(length + PAGE_LENGTH))}>
          Show more
        </button>
      )}
    </>
  );
}

interface MenuProps {
  name: string;
  choices: readonly string[];
  value: string;
  choose(name: string, value: string): void;
}

function Menu({ name, choices, value, choose }: MenuProps): VNode | null {
  if (choices.length < 2) return null;
  return (
    <label>
      {name}
      <select name={name} value={value} onChange={(event) => choose(name, event.currentTarget.value)}>
        <option value="">any</option>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    </label>
  );
}
