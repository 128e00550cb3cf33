/**
 * A script that calls `entry`. Browser code is written as ordinary functions so that it is type-checked, and is
 * sent as their text. Such a function can therefore use only its arguments and the browser's globals.
 */
export function scriptCalling<Arguments extends unknown[]>(
  entry: (...values: Arguments) => void,
  ...values: Arguments
): string {
  const sources = values.map((value) => (typeof value === 'function' ? value : JSON.stringify(value)));
  // When paygym runs from its sources, tsx wraps inner functions in a helper of this name.
  return `{ const __name = (target) => target; (${entry})(${sources.join(', ')}); }`;
}
