import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Fold } from '../elements.js';
import { type FilePatch, splitPatch } from './split-patch.js';

const UNFOLDED_FILES = 12;
const LINES_AT_A_TIME = 1000;

export function Diff({ patch }: { patch: string }): VNode {
  const files = useMemo(() => splitPatch(patch), [patch]);
  if (files.length === 0) return <p class="muted">The solver changed nothing.</p>;
  return (
    <>
      {files.map((file, index) => (
        <Fold
          key={index}
          class="card diff"
          summary={<FileHeading file={file} />}
          open={index < UNFOLDED_FILES}
        >
          <Lines lines={file.lines} />
        </Fold>
      ))}
    </>
  );
}

function FileHeading({ file: { name, lines } }: { file: FilePatch }): VNode {
  const count = (kind: string): number => lines.filter((line) => line.kind === kind).length;
  return (
    <span>
      <code>{name}</code> <small class="added">+{count('added')}</small>{' '}
      <small class="removed">−{count('removed')}</small>
    </span>
  );
}

function Lines({ lines }: Pick<FilePatch, 'lines'>): VNode {
  const [length, setLength] = useState(LINES_AT_A_TIME);
  return (
    <div class="lines">
      {lines.slice(0, length).map(({ kind, number, text }, index) => (
        <div key={index} class={kind} data-line={number}>
          {text}
        </div>
      ))}
      {lines.length > length && (
        <button type="button" class="more" onClick={() => setLength(length + LINES_AT_A_TIME)}>
          Show more of the {lines.length - length} lines left
        </button>
      )}
    </div>
  );
}
