import type { VNode } from 'preact';
import { Notice, Quoted, SolverName, Tabs } from '../elements.js';
import { attemptHref, type Report, type ShownAttempt, taskRecordOf } from '../model.js';
import { href, type Route } from '../route.js';
import { Checks } from './checks.js';
import { Diff } from './diff.js';
import { Figures } from './figures.js';
import { Loaded } from './loaded.js';
import { Transcript } from './transcript.js';

export function AttemptPage({ report, query }: { report: Report; query: Route['query'] }): VNode {
  const attempt = report.attempts.find(({ key }) => key === query.id);
  if (!attempt) {
    return (
      <>
        <h1 tabIndex={-1}>No such attempt</h1>
        <p>
          This report has no attempt at that address. <a href={href('attempts')}>See those that it has</a>.
        </p>
      </>
    );
  }
  const { conditions, taskLabel, trial, seed, grade, fault, work, reproduce } = attempt;
  const task = taskRecordOf(report, conditions);
  const names = [
    ...(grade ? ['Checks'] : []),
    ...(reproduce ? ['Diff'] : []),
    ...(grade || fault ? ['Transcript'] : []),
  ];
  const shown = names.find((name) => name.toLowerCase() === query.tab) ?? names[0];
  const tabs = names.map((text) => ({
    text,
    href: attemptHref(attempt, { tab: text.toLowerCase() }),
    isCurrent: text === shown,
  }));
  return (
    <>
      <h1 tabIndex={-1}>
        <SolverName solver={conditions.solver} /> <span class="muted">on</span> {taskLabel}
      </h1>
      <p class="lead">
        {task?.title} · trial {trial} · seed {seed}
      </p>
      <Notices attempt={attempt} />
      {(grade || work || attempt.lostSpend) && <Figures attempt={attempt} />}
      {tabs.length > 0 && <Tabs label="Parts of the attempt" tabs={tabs} />}
      {shown === 'Checks' && grade && (
        <Checks attempt={attempt} counts={grade.counts} requirements={task?.requirements ?? []} />
      )}
      {shown === 'Diff' && (
        <Loaded attempt={attempt} kind="diff" name="diff">
          {(patch) => <Diff patch={patch} />}
        </Loaded>
      )}
      {shown === 'Transcript' && (
        <Loaded attempt={attempt} kind="transcript" name="transcript">
          {(transcript) => <Transcript attempt={attempt} {...transcript} />}
        </Loaded>
      )}
    </>
  );
}

function Notices({ attempt: { grade, fault, work } }: { attempt: ShownAttempt }): VNode {
  return (
    <>
      {!grade && !fault && <Notice label="Unfinished">it has no result yet.</Notice>}
      {fault && (
        <Notice label="Ungraded">
          a {fault.kind} fault, which is not the solver's, left it without a score.
          <br />
          <Quoted text={fault.detail} />
        </Notice>
      )}
      {work?.flags.map((flag) => (
        <Notice key={flag} label="Flag">
          <Quoted text={flag} />
        </Notice>
      ))}
    </>
  );
}
