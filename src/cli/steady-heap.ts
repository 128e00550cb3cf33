import { setFlagsFromString } from 'node:v8';

/**
 * V8 lets garbage grow to as much as four times what is in use, by a factor that it keeps choosing anew. A long run
 * would sooner or later meet the worst case, so its peak would rise with its length.
 */
export function keepHeapSteady(): void {
  setFlagsFromString('--heap-growing-percent=50');
}
