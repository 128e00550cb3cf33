// A module hook for Node.js: whoever imports paygym gets this copy.
import type { ResolveHook } from 'node:module';

export const resolve: ResolveHook = (specifier, context, nextResolve) =>
  /^paygym(\/|$)/.test(specifier)
    ? nextResolve(specifier, { ...context, parentURL: import.meta.url })
    : nextResolve(specifier, context);
