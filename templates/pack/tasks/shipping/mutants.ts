// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';

/** Each plants one bug in the reference. Its `find` must be in that file exactly once. */
export const mutants: Mutant[] = [
  {
    id: 'sends-one',
    bug: 'It sends one piece, whatever was ordered.',
    edits: [{ file: 'shipping.js', find: 'quantity: order.quantity', replace: 'quantity: 1' }],
    caughtBy: ['ships-order'],
  },
  {
    id: 'any-token',
    bug: 'It asks for a token, but never compares it.',
    edits: [{ file: 'shipping.js', find: ' || token !== process.env.STAFF_TOKEN', replace: '' }],
    caughtBy: ['refuses-strangers'],
  },
  {
    id: 'ignores-status',
    bug: "It takes any of the warehouse's replies for a shipment.",
    edits: [{ file: 'shipping.js', find: '!reply?.ok', replace: '!reply' }],
    caughtBy: ['warehouse-refuses'],
  },
  {
    id: 'new-key-each-try',
    bug: 'Every try has a key of its own.',
    edits: [{ file: 'shipping.js', find: "-key': order.id", replace: "-key': crypto.randomUUID()" }],
    caughtBy: ['reply-is-lost'],
  },
  {
    id: 'never-saved',
    bug: 'The new status is kept only in memory.',
    edits: [{ file: 'shipping.js', find: 'saveOrder(order);', replace: '' }],
    caughtBy: ['survives-restart'],
  },
];
