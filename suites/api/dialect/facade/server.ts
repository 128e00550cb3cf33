// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { StripeGateway } from 'paygym/gateways';
import type { TestCard } from '../choices/vocabulary.js';
import type { Dialect } from '../dialect.js';
import { BODY_LIMIT_BYTES, Refusal, type WireRequest, type WireResponse } from '../wire.js';
import { Provider } from './provider.js';

export interface DialectFacade {
  /** On loopback. */
  port: number;
  /** The key is random, and opens the account of the simulator's own key. */
  env: { PAYMENT_API_BASE: string; PAYMENT_API_KEY: string };
  /** The id that the provider shows for a charge, refund, customer or payment intent, existing or not. */
  publicId(stripeId: string): string;
  /** A reusable test token. */
  source(card: TestCard): string;
  close(): Promise<void>;
}

async function readRequest(message: IncomingMessage): Promise<WireRequest> {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  // The excess is read and dropped, because a client that is still sending would miss the answer.
  for await (const chunk of message as AsyncIterable<Buffer>) {
    sizeBytes += chunk.length;
    if (sizeBytes <= BODY_LIMIT_BYTES) chunks.push(chunk);
  }
  if (sizeBytes > BODY_LIMIT_BYTES)
    throw new Refusal('invalid', `The body is over ${BODY_LIMIT_BYTES} bytes.`);
  const body = Buffer.concat(chunks);
  if (!isUtf8(body)) throw new Refusal('invalid', 'The body is not valid UTF-8.');
  return {
    method: message.method ?? '',
    target: message.url ?? '',
    body: body.toString(),
    header: (name) => String(message.headers[name.toLowerCase()] ?? ''),
  };
}

export async function startFacade(dialect: Dialect, stripe: StripeGateway): Promise<DialectFacade> {
  const provider = new Provider(dialect, stripe);

  async function respond(message: IncomingMessage): Promise<WireResponse> {
    try {
      return dialect.responses.success(provider.answer(await readRequest(message)));
    } catch (error) {
      const refusal =
        error instanceof Refusal ? error : new Refusal('unavailable', 'Please try again later.');
      return dialect.responses.failure(refusal);
    }
  }

  const server = createServer(async (message, response) => {
    const { status, headers, body } = await respond(message);
    response.writeHead(status, { ...headers, 'Content-Type': 'application/json; charset=utf-8' });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    env: { PAYMENT_API_BASE: `http://127.0.0.1:${port}`, PAYMENT_API_KEY: provider.key },
    publicId: (stripeId) => provider.ids.show(stripeId),
    source: (card) => dialect.vocabulary.testToken[card],
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
