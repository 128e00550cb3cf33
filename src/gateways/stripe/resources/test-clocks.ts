import { VirtualClock } from '../../core/clock.js';
import { cadenceOf } from '../billing/items.js';
import { addPeriods, type Cadence, DAY_SECONDS } from '../billing/periods.js';
import { hasEnded } from '../billing/subscription-store.js';
import { type ApiObject, HIDDEN, type Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import { integer, required, text, unsimulated } from '../wire/schema.js';
import { deleteCustomer } from './customers.js';

export interface TestClock extends ApiObject {
  object: 'test_helpers.test_clock';
  frozen_time: number;
  [HIDDEN]: { clock: VirtualClock };
}

const PATH = '/v1/test_helpers/test_clocks';
const ADVANCE = { frozen_time: required(integer(0, Date.UTC(8000, 0) / 1000)) };
const CREATE = { ...ADVANCE, name: text(300), ...unsimulated('customer') };
const YEARLY: Cadence = { interval: 'year', interval_count: 1 };

export const testClocks: Resource<TestClock> = {
  name: 'test_clocks',
  object: 'test_helpers.test_clock',
  events: ['created', 'advancing', 'ready', 'deleted'].map((step) => `test_helpers.test_clock.${step}`),
  routes: {
    create: route(`POST ${PATH}`, CREATE, createClock),
    retrieve: retrieveRoute(`${PATH}/:id`, 'test_helpers.test_clock'),
    advance: route(`POST ${PATH}/:id/advance`, ADVANCE, advanceClock),
    delete: route(`DELETE ${PATH}/:id`, {}, deleteClock),
    list: listRoute(PATH, 'test_helpers.test_clock', {}),
  },
};

function createClock({ account, params: { frozen_time, name } }: Call<typeof CREATE>): TestClock {
  const testClock: TestClock = {
    id: account.newId('clock_'),
    object: 'test_helpers.test_clock',
    created: account.now(),
    deletes_after: account.now() + 30 * DAY_SECONDS,
    frozen_time,
    livemode: false,
    name: name ?? null,
    status: 'ready',
    status_details: {},
    [HIDDEN]: { clock: new VirtualClock(frozen_time * 1000) },
  };
  return account.add(testClock, 'test_helpers.test_clock.created');
}

/** Answers `advancing`, as Stripe does, although the work is done by then. */
function advanceClock({ account, id, params: { frozen_time: target } }: Call<typeof ADVANCE>): TestClock {
  const testClock = account.store('test_helpers.test_clock').get(id);
  const { frozen_time: from } = testClock;
  const running = account
    .store('subscription')
    .all({ test_clock: id })
    .filter((one) => !hasEnded(one));
  const cadences = running.length > 0 ? running.map(({ items }) => cadenceOf(items.data)) : [YEARLY];
  const latest = Math.min(...cadences.map((cadence) => addPeriods(from, cadence, 2)));
  if (target <= from || target > latest) {
    const reason = 'A clock moves forward, by at most two periods of its shortest subscription or two years.';
    throw invalidRequest(`frozen_time must be from ${from + 1} to ${latest}. ${reason}`, {
      param: 'frozen_time',
    });
  }
  const started = { status: 'advancing', status_details: { advancing: { target_frozen_time: target } } };
  const advancing = account.update(testClock, started, 'test_helpers.test_clock.advancing');
  account.during({ id: null, idempotency_key: null }, () => {
    testClock[HIDDEN].clock.advance((target - from) * 1000);
    account.update(testClock, { frozen_time: target }, 'test_helpers.test_clock.ready');
  });
  return advancing;
}

/** Its customers go with it, which cancels their subscriptions. */
function deleteClock(call: Call): object {
  const { account, id } = call;
  const testClock = account.store('test_helpers.test_clock').get(id);
  for (const customer of account.store('customer').all({ test_clock: id }))
    deleteCustomer({ ...call, id: customer.id });
  testClock[HIDDEN].clock.stop();
  const deleted = account.store('test_helpers.test_clock').delete(id);
  account.emit('test_helpers.test_clock.deleted', testClock);
  return deleted;
}
