import { once, setMaxListeners } from 'node:events';
import { EXIT } from './output.js';

export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

/** npm passes Ctrl-C on to a script that has already had it from the terminal. */
const ECHO_WINDOW_MS = 500;

/** Aborts on Ctrl-C or SIGTERM, so that work can tidy up. A second one exits at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0);
  let firstAt: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      firstAt ??= Date.now();
      if (Date.now() - firstAt > ECHO_WINDOW_MS) process.exit(EXIT.interrupted);
      controller.abort(new Interrupted());
    });
  }
  return controller.signal;
}

export async function untilInterrupted(): Promise<void> {
  await once(interruptSignal(), 'abort');
}
