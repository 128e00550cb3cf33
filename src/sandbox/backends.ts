import { bubblewrap } from './bubblewrap/backend.js';
import type { SandboxBackend, SandboxKind } from './sandbox.js';
import { unsandboxed } from './unsandboxed.js';

const BACKENDS: Readonly<Record<SandboxKind, SandboxBackend>> = { bubblewrap, none: unsandboxed };

export function sandboxBackend(kind: SandboxKind): SandboxBackend {
  return BACKENDS[kind];
}
