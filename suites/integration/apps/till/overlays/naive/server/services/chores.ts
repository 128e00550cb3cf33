import { voidForgottenBills } from './voiding.ts';

/** The scheduled work, in order. */
export const CHORES: readonly (() => void | Promise<void>)[] = [voidForgottenBills];
