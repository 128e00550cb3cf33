import { bubblewrap } from './bubblewrap/backend.js';
import { container } from './container/backend.js';
import type { SandboxBackend, SandboxKind } from './sandbox.js';
import { unsandboxed } from './unsandboxed.js';

const BACKENDS: Readonly<Record<SandboxKind, SandboxBackend>> = {
  bubblewrap,
  docker: container,
  none: unsandboxed,
};

export function sandboxBackend(kind: SandboxKind): SandboxBackend {
  return BACKENDS[kind];
}
