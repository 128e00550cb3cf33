import { Duplex, type Readable, type Writable } from 'node:stream';

/** Two pipes as one stream. Neither's end or failure closes it: that is left to its owner. */
export function joinStreams(input: Readable, output: Writable): Duplex {
  const joined = new Duplex({
    read() {},
    writev(chunks, done) {
      output.write(Buffer.concat(chunks.map(({ chunk }) => chunk)), () => done());
    },
  });
  // The link bounds what is in flight, so there is no need to pause.
  input.on('data', (data: Buffer) => joined.push(data));
  input.on('error', () => {});
  output.on('error', () => {});
  return joined;
}
