import { createRequire } from 'node:module';

/** Loads a CommonJS package at its first use, so that commands which never need it start sooner. */
export function lazyPackage<Exports>(name: string): () => Exports {
  let loaded: Exports | undefined;
  return () => {
    loaded ??= createRequire(import.meta.url)(name) as Exports;
    return loaded;
  };
}
