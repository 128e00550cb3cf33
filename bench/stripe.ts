// The Stripe simulator beside its peers, each in a fresh process on loopback. Rounds take turns, so that a
// change in the machine's load falls on all of them alike.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Figure, inTurns, median, summary } from './measure.js';
import { requestsPerSecond, type Server, withProcesses } from './servers.js';

const HEADERS = {
  authorization: 'Bearer sk_test_bench',
  'content-type': 'application/x-www-form-urlencoded',
};
const NEW_CUSTOMER = { path: '/v1/customers', body: 'email=ada%40example.com&name=Ada&metadata[plan]=tea' };
const NEW_CHARGE = { path: '/v1/charges', body: 'amount=2000&currency=usd&source=tok_visa' };
type Creation = typeof NEW_CUSTOMER;

const ROUNDS = 5;
const START_LIMIT_MS = 400;
const SCALE_TOLERANCE = 0.2;

const LISTEN = `.listen(0, '127.0.0.1', function () {
  console.log(JSON.stringify({ url: 'http://127.0.0.1:' + this.address().port }));
})`;
const DO_NOTHING = `require('node:http').createServer((request, response) => {
  request.resume().on('end', () => response.end('{}'));
})`;

/** Node's arguments for each server. Each prints its address as a line of JSON. */
const SERVERS = {
  paygym: ['dist/src/cli/main.js', 'gateway', 'stripe', '--json'],
  // Not its own command, which listens on every interface.
  'stripe-stateful-mock': ['-e', `require('stripe-stateful-mock').createExpressApp()${LISTEN}`],
  'a do-nothing server': ['-e', `${DO_NOTHING}${LISTEN}`],
};
type ServerName = keyof typeof SERVERS;
const SERVER_NAMES = Object.keys(SERVERS) as ServerName[];

export async function benchStripe(): Promise<Figure[]> {
  return [
    ...(await startTimes()),
    ...(await rates('customers', NEW_CUSTOMER)),
    ...(await rates('charges', NEW_CHARGE)),
    ...(await scaling()),
  ];
}

async function startTimes(): Promise<Figure[]> {
  const timesMs = await inTurns(SERVER_NAMES, 7, (name) => {
    const startedAt = performance.now();
    return withServers([name], async ([server]) => {
      await send(`${server?.url}${NEW_CUSTOMER.path}`, NEW_CUSTOMER.body);
      return performance.now() - startedAt;
    });
  });
  const [ours = []] = timesMs;
  const goal = { target: `under ${START_LIMIT_MS} ms`, isMet: median(ours) < START_LIMIT_MS };
  return SERVER_NAMES.map((name, index) => ({
    name: `spawn to first answer: ${name}`,
    value: summary(timesMs[index] ?? [], 'ms'),
    ...(name === 'paygym' ? goal : {}),
  }));
}

function rates(noun: string, creation: Creation): Promise<Figure[]> {
  return withServers(SERVER_NAMES, async (servers) => {
    await inTurns(servers, 1, (server) => createMany(server, creation, 2000));
    const perSecond = await inTurns(servers, ROUNDS, (server) => createMany(server, creation, 2000));
    const [ours = [], peers = []] = perSecond;
    const goal = { target: 'level with stripe-stateful-mock', isMet: median(ours) >= median(peers) };
    return SERVER_NAMES.map((name, index) => ({
      name: `new ${noun}: ${name}`,
      value: summary(perSecond[index] ?? [], 'a second'),
      ...(name === 'paygym' ? goal : {}),
    }));
  });
}

function scaling(): Promise<Figure[]> {
  return withServers(['paygym', 'paygym'], async (servers) => {
    const [small, large] = servers as [Server, Server];
    await createMany(small, NEW_CUSTOMER, 10_000);
    await createMany(large, NEW_CUSTOMER, 100_000);
    const latenciesMs = await listLatencies(servers);
    // Short rounds, so that the small store is still small at the end.
    const perSecond = await inTurns(servers, 9, (server) => createMany(server, NEW_CUSTOMER, 500));
    return [
      ...scalingFigures('new customers', perSecond, 'a second', (ratio) => ratio >= 1 - SCALE_TOLERANCE),
      ...scalingFigures('listing 100', latenciesMs, 'ms', (ratio) => ratio <= 1 + SCALE_TOLERANCE),
    ];
  });
}

function scalingFigures(
  name: string,
  [small = [], large = []]: number[][],
  unit: string,
  isClose: (ratio: number) => boolean,
): Figure[] {
  return [
    { name: `${name}, 10,000 stored`, value: summary(small, unit) },
    {
      name: `${name}, 100,000 stored`,
      value: summary(large, unit),
      target: `at most ${SCALE_TOLERANCE * 100}% worse`,
      isMet: isClose(median(large) / median(small)),
    },
  ];
}

/** Each page follows the one before, so that cursors are measured too. */
async function listLatencies(servers: readonly Server[]): Promise<number[][]> {
  const agent = new Agent({ keepAlive: true });
  const cursors = new Map<Server, string>();
  const nextPage = async (server: Server): Promise<number> => {
    const startedAt = performance.now();
    const reply = await send(
      `${server.url}/v1/customers?limit=100${cursors.get(server) ?? ''}`,
      undefined,
      agent,
    );
    const latencyMs = performance.now() - startedAt;
    const page: { data: { id: string }[]; has_more: boolean } = JSON.parse(reply);
    cursors.set(server, page.has_more ? `&starting_after=${page.data.at(-1)?.id}` : '');
    return latencyMs;
  };
  try {
    await inTurns(servers, 100, nextPage);
    return await inTurns(servers, 300, nextPage);
  } finally {
    agent.destroy();
  }
}

async function send(url: string, body?: string, agent: Agent | false = false): Promise<string> {
  const outgoing = request(url, { method: body ? 'POST' : 'GET', headers: HEADERS, agent });
  const [response] = await once(outgoing.end(body), 'response');
  const reply = await text(response);
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}: ${reply}`);
  return reply;
}

function createMany(server: Server, { path, body }: Creation, amount: number): Promise<number> {
  return requestsPerSecond({ url: `${server.url}${path}`, headers: HEADERS, body }, amount);
}

function withServers<Result>(
  names: readonly ServerName[],
  use: (servers: Server[]) => Promise<Result>,
): Promise<Result> {
  const commands = names.map((name) => SERVERS[name]);
  return withProcesses(commands, use);
}
