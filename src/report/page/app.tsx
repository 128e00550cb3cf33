import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { plural } from '../../support/text.js';
import { sum } from '../collections.js';
import type { PartKind, ReportData } from '../html/data.js';
import { AttemptPage } from './attempt/attempt-page.js';
import { AttemptsPage } from './attempts-page.js';
import { Notice, Prose, Tabs } from './elements.js';
import { type Report, reportOf } from './model.js';
import { Overview } from './overview/overview.js';
import { href, type Route, useRoute } from './route.js';
import { useLeftOut, useSource } from './source.js';

const PART_NAMES: Readonly<Record<PartKind, string>> = {
  failures: "failed checks' evidence",
  screenshot: 'screenshots',
  diff: 'diffs',
  passes: "passed checks' evidence",
  transcript: 'transcripts',
  'transcript-image': "transcripts' images",
};

export function App(): VNode {
  const { data, trouble } = useSource();
  const route = useRoute();
  const report = useMemo(() => data && reportOf(data), [data]);
  const tabs = [
    { text: 'Overview', href: href('overview'), isCurrent: !route.page.startsWith('attempt') },
    { text: 'Attempts', href: href('attempts'), isCurrent: route.page.startsWith('attempt') },
  ];
  return (
    <>
      <header class="masthead">
        <p class="brand">
          <b>paygym</b> report
        </p>
        <Tabs label="Report" tabs={tabs} />
        {report?.served && <Following report={report} runNames={report.served.runNames} />}
      </header>
      <main>
        {trouble && (
          <Notice label="Not following">
            <Prose text={trouble} />
          </Notice>
        )}
        {report?.served?.problems.map((problem) => (
          <Notice key={problem} label="Left out">
            {problem}
          </Notice>
        ))}
        {report && <Unlisted report={report} />}
        {report ? <Screen report={report} route={route} /> : <p class="muted">Reading the runs…</p>}
      </main>
      {report && <Provenance data={report} />}
    </>
  );
}

function Screen({ report, route }: { report: Report; route: Route }): VNode {
  if (route.page === 'attempt')
    return <AttemptPage key={route.query.id} report={report} query={route.query} />;
  if (route.page === 'attempts') return <AttemptsPage report={report} query={route.query} />;
  return <Overview report={report} query={route.query} />;
}

function Unlisted({ report: { summary, attempts } }: { report: Report }): VNode | null {
  const planned = sum(summary.tasks.map((row) => row.planned));
  if (attempts.length === planned) return null;
  return (
    <Notice label="Too many to list">
      The figures count all {plural(planned, 'attempt')}, but only the worst {attempts.length} are listed.{' '}
      <code>paygym report --format csv</code> has a row for each.
    </Notice>
  );
}

function Following({ report, runNames }: { report: Report; runNames: string[] }): VNode {
  const planned = sum(report.summary.tasks.map((row) => row.planned));
  const finished = planned - sum(report.summary.tasks.map((row) => row.unfinished));
  const choose = (run: string): void =>
    location.assign(run ? `?${new URLSearchParams({ run })}` : location.pathname);
  return (
    <div class="following">
      <span role="status">
        {finished} of {plural(planned, 'attempt')} finished
      </span>
      {runNames.length > 1 && (
        <select
          aria-label="Run"
          value={new URLSearchParams(location.search).get('run') ?? ''}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">All {runNames.length} runs</option>
          {runNames.toReversed().map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

function Provenance({ data: { summary } }: { data: ReportData }): VNode {
  const leftOut = useLeftOut().map((kind) => PART_NAMES[kind]);
  return (
    <footer>
      {leftOut.length > 0 && (
        <p>
          <b>Not every detail is here.</b> To stay small, this file leaves out some or all of:{' '}
          {leftOut.join(', ')}. <code>paygym view</code> shows them.
        </p>
      )}
      {summary.runs.map(({ directory, startedAt, paygymVersion }) => (
        <p key={directory}>
          Run <code>{directory}</code>, started {toTheMinute(startedAt)} with paygym {paygymVersion}.
        </p>
      ))}
    </footer>
  );
}

function toTheMinute(isoTime: string): string {
  return isoTime.replace(/T(\d\d:\d\d):[\d.]+Z$/, ' $1 UTC');
}
