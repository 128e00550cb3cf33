import type { ComponentChildren, VNode } from 'preact';
import type { PartKind, Parts } from '../../html/data.js';
import { Notice } from '../elements.js';
import { type ShownAttempt, versionOf } from '../model.js';
import { usePart } from '../source.js';

interface LoadedProps<Kind extends PartKind> {
  attempt: ShownAttempt;
  kind: Kind;
  path?: string;
  /** Such as "diff". */
  name: string;
  children(value: Parts[Kind]): ComponentChildren;
}

/** Shows a part of an attempt once it has loaded, or says why it cannot. */
export function Loaded<Kind extends PartKind>({
  attempt,
  kind,
  path,
  name,
  children,
}: LoadedProps<Kind>): VNode {
  const part = usePart({ key: attempt.key, kind, path }, versionOf(attempt));
  if (!part)
    return (
      <p class="muted" aria-busy="true">
        Loading…
      </p>
    );
  if (part.state === 'ready') return <>{children(part.value)}</>;
  if (part.state === 'missing') return <p class="muted">The attempt's folder has no {name}.</p>;
  if (part.state === 'damaged') {
    return (
      <Notice label="Unreadable">
        The {name} cannot be shown: {part.reason}.
      </Notice>
    );
  }
  return (
    <Notice label="Left out">
      To stay small, this file does not hold the {name}. Run <code>paygym view</code> on{' '}
      <code>{attempt.run}</code> to see it.
    </Notice>
  );
}

export function Screenshot(props: {
  attempt: ShownAttempt;
  kind: 'screenshot' | 'transcript-image';
  path: string;
  caption: string;
}): VNode {
  return (
    <Loaded attempt={props.attempt} kind={props.kind} path={props.path} name="screenshot">
      {(url) => <img class="screenshot" src={url} alt={props.caption} />}
    </Loaded>
  );
}
