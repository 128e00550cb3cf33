// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Prove that the checks accept other designs than the references'.
import type { Baseline } from 'paygym';
import { edited, type Files } from '../../edits.js';
import { CANCEL, CANCEL_AT_END, CATCH_UP, changes, events, IN_EVENTS } from './mutants/shared.js';

const NO_CATCHING_UP = [
  events.remove("import { catchUp } from './catching-up.ts';"),
  events.remove("import { inTurn } from './turns.ts';"),
];

const EVENT_IMPORTS = `
import { atomically } from '../../platform/db.ts';
import { followCardBilling } from '../subscriptions/subscriptions.ts';
import { book } from './booking.ts';
import { inForce, mirror } from './mirror.ts';
import { termsOf } from './prices.ts';`;

const BELIEVE_EVENT = `
const { object } = event.data;
atomically(() => {
  if (object.object === 'invoice') return book(teamId, object);
  if (object.status !== 'incomplete') mirror(teamId, object);
  const terms = termsOf(inForce(teamId)?.priceId ?? '');
  if (terms) followCardBilling(teamId, terms);
});`;

export function believesEvents(reference: Files): Baseline {
  return {
    id: 'believes-events',
    description:
      'The reference, acting on what verified events say without asking Stripe, and cancelling at the end of the month.',
    files: edited(reference, [
      ...NO_CATCHING_UP,
      events.addAfter(IN_EVENTS, EVENT_IMPORTS),
      events.replace(CATCH_UP, BELIEVE_EVENT),
      changes.replace(CANCEL, CANCEL_AT_END),
    ]),
    expected: { minScore: 1 },
  };
}

export function worksInJobs(reference: Files): Baseline {
  return {
    id: 'works-in-jobs',
    description:
      'The reference, leaving every event to the jobs, cancelling a paid month at its end, and keeping a declined raise as an open invoice.',
    files: edited(reference, [
      ...NO_CATCHING_UP,
      events.addAfter(IN_EVENTS, "import { watch } from './watching.ts';"),
      events.replace(CATCH_UP, 'watch(teamId, 0);'),
      changes.replace(
        CANCEL,
        `if (periodsOf(teamId).at(-1)?.lastDay === current.renewsOn && current.status === 'active') ${CANCEL_AT_END}\nelse ${CANCEL}`,
      ),
      changes.remove("payment_behavior: 'error_if_incomplete',"),
    ]),
    expected: { minScore: 1 },
  };
}
