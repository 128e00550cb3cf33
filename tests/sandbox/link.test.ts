import { Duplex, PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Channel, Link } from '../../src/sandbox/inside/link.mjs';

function connectedStreams() {
  const [up, down] = [new PassThrough(), new PassThrough()];
  return [
    Duplex.from({ readable: up, writable: down }),
    Duplex.from({ readable: down, writable: up }),
  ] as const;
}

test('a channel that nobody reads holds up no other, and loses nothing', async () => {
  const [hostStream, insideStream] = connectedStreams();
  const accepted: Channel[] = [];
  new Link(insideStream, 'inside', (channel, request) =>
    request === 'echo' ? channel.pipe(channel) : accepted.push(channel),
  );
  const host = new Link(hostStream, 'host', () => {});
  const data = Buffer.alloc(3_000_000, 'paygym');
  host.open('stalled').end(data);
  expect((await buffer(host.open('echo').end(data))).equals(data)).toBe(true);
  expect((await buffer(accepted[0] as Channel)).equals(data)).toBe(true);
});

test('whatever bytes a sandbox sends, the host does not crash, and its channels end with the link', async () => {
  const frame = fc
    .record({
      type: fc.integer({ min: 0, max: 6 }),
      id: fc.integer({ min: 0, max: 3 }),
      payload: fc.uint8Array({ maxLength: 6 }),
    })
    .map(({ type, id, payload }) => Buffer.from([type, 0, 0, 0, id, 0, 0, 0, payload.length, ...payload]));
  const noise = fc.uint8Array({ maxLength: 20 }).map((bytes) => Buffer.from(bytes));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof({ weight: 9, arbitrary: frame }, { weight: 1, arbitrary: noise })),
      async (chunks) => {
        const stream = new Duplex({ read() {}, write: (_data, _encoding, done) => done() });
        const channel = new Link(stream, 'host', (opened) => opened.destroy()).open('request').resume();
        const closed = new Promise((resolve) => channel.once('close', resolve));
        for (const chunk of chunks) stream.push(chunk);
        stream.push(null);
        await closed;
        expect(channel.destroyed).toBe(true);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
