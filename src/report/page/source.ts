// The page's data is in the document itself, or comes from `paygym view`.

import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../support/errors.js';
import {
  CUT_ID,
  PART_KINDS,
  type Part,
  type PartAddress,
  type PartKind,
  partId,
  type ReportData,
} from '../html/data.js';

export interface Source {
  data: ReportData | null;
  /** Why the data may be out of date. */
  trouble?: string;
}

const POLL_MS = 1500;
const embedded = document.getElementById('data');

export function useSource(): Source {
  const [source, setSource] = useState<Source>(() => ({ data: JSON.parse(embedded?.textContent ?? 'null') }));
  useEffect(() => {
    if (!embedded) void follow((change) => setSource((earlier) => ({ ...earlier, ...change })));
  }, []);
  return source;
}

/** The kinds of part that this file leaves out, in whole or in part. Its end says which. */
export function useLeftOut(): PartKind[] {
  const [kinds, setKinds] = useState<PartKind[]>(leftOutKinds);
  useEffect(() => void documentRead().then(() => setKinds(leftOutKinds())), []);
  return kinds;
}

function leftOutKinds(): PartKind[] {
  const cutAt = document.getElementById(CUT_ID)?.textContent;
  return cutAt ? PART_KINDS.slice(PART_KINDS.indexOf(cutAt as PartKind)) : [];
}

/** Undefined while it loads. When `version` changes, the old part stays on show until the new one is here. */
export function usePart<Kind extends PartKind>(
  address: PartAddress<Kind>,
  version: string,
): Part<Kind> | undefined {
  const id = partId(address);
  const [loaded, setLoaded] = useState<{ id: string; part: Part<Kind> }>();
  useEffect(() => {
    let isWanted = true;
    void (embedded ? unpackPart<Kind>(id) : fetchPart<Kind>(id))
      .catch((error): Part<Kind> => ({ state: 'damaged', reason: messageOf(error) }))
      .then((part) => isWanted && setLoaded({ id, part }));
    return () => {
      isWanted = false;
    };
  }, [id, version]);
  return loaded?.id === id ? loaded.part : undefined;
}

async function follow(update: (change: Partial<Source>) => void): Promise<void> {
  let tag = '';
  for (;;) {
    try {
      const response = await fetch(`data${location.search}`, { headers: { 'If-None-Match': tag } });
      if (response.ok) update({ data: await response.json(), trouble: undefined });
      else if (response.status !== 304) throw new Error(await response.text());
      tag = response.headers.get('ETag') ?? '';
    } catch (error) {
      tag = '';
      update({ trouble: error instanceof TypeError ? '`paygym view` does not answer.' : messageOf(error) });
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function fetchPart<Kind extends PartKind>(id: string): Promise<Part<Kind>> {
  return (await fetch(`part?${id}`)).json();
}

/** The parts follow the script, so that the first screen need not wait for them. */
async function documentRead(): Promise<void> {
  if (document.readyState !== 'loading') return;
  await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve));
}

async function unpackPart<Kind extends PartKind>(id: string): Promise<Part<Kind>> {
  await documentRead();
  const base64 = document.getElementById(id)?.textContent;
  if (!base64) return { state: 'left-out' };
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}
