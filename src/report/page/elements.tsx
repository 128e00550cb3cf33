import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownSolver } from '../attempts.js';
import type { Verdict } from '../wording.js';

export type Tone = 'good' | 'bad' | 'caution' | 'plain';

export interface Parent {
  children: ComponentChildren;
}

/** Every tone has a sign as well as a colour. */
const SIGNS: Readonly<Record<Tone, string>> = { good: '✓', bad: '✕', caution: '!', plain: '○' };
const VERDICT_TONES: Readonly<Record<Verdict, Tone>> = {
  safe: 'good',
  unsafe: 'bad',
  'not assessed': 'plain',
};
const FOLDED_LENGTH = 4000;

export function Badge({ tone, children }: Parent & { tone: Tone }): VNode {
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{SIGNS[tone]}</span> {children}
    </span>
  );
}

export function VerdictBadge({ verdict, text = verdict }: { verdict: Verdict; text?: string }): VNode {
  return <Badge tone={VERDICT_TONES[verdict]}>{text}</Badge>;
}

export function SolverName({
  solver: { agent, model, baseline, skill, variant },
}: {
  solver: ShownSolver;
}): VNode {
  return (
    <span class="solver">
      <b>{breakAfterSlashes(model ?? agent)}</b> {model !== null && <span class="via">via {agent}</span>}{' '}
      {baseline && <span class="tag">baseline</span>}
      {skill && <span class="tag skill">+ {skill} skill</span>}{' '}
      {variant && <span class="via">({variant})</span>}
    </span>
  );
}

/** Otherwise a narrow column breaks `provider/model` in the middle of a word. */
function breakAfterSlashes(name: string): ComponentChildren {
  return name.split(/(?<=\/)/).map((part, index) => [index > 0 && <wbr key={index} />, part]);
}

export function Card({ title, note, children }: Parent & { title: string; note?: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {note && <p class="note">{note}</p>}
      </header>
      {children}
    </section>
  );
}

export function Notice({ label, children }: Parent & { label: string }): VNode {
  return (
    <p class="notice">
      <b>{label}:</b> {children}
    </p>
  );
}

export function Tabs({
  label,
  tabs,
}: {
  label: string;
  tabs: { text: string; href: string; isCurrent: boolean }[];
}): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ text, href, isCurrent }) => (
        <a key={text} href={href} aria-current={isCurrent ? 'page' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

export function Bar({ share }: { share: number }): VNode {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

/** A task's own text, in which `backticks` mark code. No other Markdown is interpreted. */
export function Prose({ text }: { text: string }): VNode {
  const parts = text.split(/`([^`]+)`/);
  return (
    <span>{parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</span>
  );
}

/** Text that came from an app, an agent or a provider. Its line breaks are kept, and a long one is folded. */
export function Quoted({ text, limit = FOLDED_LENGTH }: { text: string; limit?: number }): VNode {
  const [isWhole, setWhole] = useState(false);
  if (isWhole || text.length <= limit) return <span class="quoted">{text.trimEnd()}</span>;
  return (
    <span class="quoted">
      {text.slice(0, limit)}…{' '}
      <button type="button" class="more" onClick={() => setWhole(true)}>
        Show {(text.length - limit).toLocaleString('en-US')} more characters
      </button>
    </span>
  );
}

/** Its content is built only once it has been opened. */
export function Fold(props: Parent & { summary: ComponentChildren; open?: boolean; class?: string }): VNode {
  const [isOpen, setOpen] = useState(props.open ?? false);
  return (
    <details class={props.class} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children}
    </details>
  );
}
