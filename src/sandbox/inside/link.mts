// Many independent byte channels over one stream. Both the host and the supervisor inside a sandbox use it.
// One stream is all that a sandbox shares with the host, so there is no socket file for it to redirect.
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';

const FRAME = { open: 1, data: 2, end: 3, reset: 4, credit: 5 } as const;
/** A frame's header: its type (1 byte), its channel (4) and its payload's length (4). */
const HEADER_BYTES = 9;
const MAX_PAYLOAD_BYTES = 2 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
/** How much a channel may send ahead of its reader. A stalled channel never holds up the others. */
const WINDOW_BYTES = 4 * CHUNK_BYTES;
const MAX_CHANNELS = 4096;
const EMPTY = Buffer.alloc(0);

type SendFrame = (type: number, payload?: Buffer) => void;

export class Channel extends Duplex {
  readonly id: number;
  readonly #send: SendFrame;
  #sentAheadBytes = 0;
  #uncreditedBytes = 0;
  #resumeWriting: (() => void) | undefined;
  #peerEnded = false;
  #peerGone = false;

  constructor(id: number, send: SendFrame) {
    super({ allowHalfOpen: true });
    this.id = id;
    this.#send = send;
    // Writing to a channel whose peer has left is ordinary, and must not take the process down.
    this.on('error', () => {});
  }

  override _write(data: Buffer, encoding: BufferEncoding, done: () => void): void {
    let rest = data;
    while (rest.length > 0 && !this.#peerGone) {
      if (this.#sentAheadBytes >= WINDOW_BYTES) {
        this.#resumeWriting = () => this._write(rest, encoding, done);
        return;
      }
      const chunk = rest.subarray(0, CHUNK_BYTES);
      this.#send(FRAME.data, chunk);
      this.#sentAheadBytes += chunk.length;
      rest = rest.subarray(chunk.length);
    }
    done();
  }

  override _final(done: () => void): void {
    if (!this.#peerGone) this.#send(FRAME.end);
    done();
  }

  override _read(): void {
    if (this.#uncreditedBytes < CHUNK_BYTES || this.#peerGone) return;
    const credit = Buffer.alloc(4);
    credit.writeUInt32BE(this.#uncreditedBytes);
    this.#uncreditedBytes = 0;
    this.#send(FRAME.credit, credit);
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    if (!this.#peerGone) this.#send(FRAME.reset);
    done(error);
  }

  receive(type: number, payload: Buffer): void {
    if (type === FRAME.data) this.#receiveData(payload);
    else if (type === FRAME.credit) this.#receiveCredit(payload.readUInt32BE());
    else if (type === FRAME.end) this.#endReading();
    else this.losePeer();
  }

  /** What has already arrived can still be read; what is written from now on goes nowhere. */
  losePeer(): void {
    this.#peerGone = true;
    this.#receiveCredit(0);
    this.#endReading();
    if (this.readableEnded) this.destroy();
    else this.once('end', () => this.destroy());
  }

  #receiveData(payload: Buffer): void {
    this.#uncreditedBytes += payload.length;
    if (this.#uncreditedBytes > 2 * WINDOW_BYTES) throw new Error('The peer ignored flow control.');
    this.push(payload);
  }

  #receiveCredit(bytes: number): void {
    this.#sentAheadBytes -= bytes;
    const resume = this.#resumeWriting;
    this.#resumeWriting = undefined;
    resume?.();
  }

  #endReading(): void {
    if (!this.#peerEnded) this.push(null);
    this.#peerEnded = true;
  }
}

export class Link {
  readonly #stream: Duplex;
  readonly #onOpen: (channel: Channel, request: unknown) => void;
  readonly #channels = new Map<number, Channel>();
  #nextId: number;
  #unread: Buffer = EMPTY;

  constructor(stream: Duplex, side: 'host' | 'inside', onOpen: (channel: Channel, request: unknown) => void) {
    this.#stream = stream;
    this.#onOpen = onOpen;
    // The two sides number their channels odd and even, so that they never collide.
    this.#nextId = side === 'host' ? 1 : 2;
    stream.on('data', (data: Buffer) => this.#read(data));
    stream.on('error', () => {});
    stream.on('end', () => stream.destroy());
    stream.on('close', () => {
      for (const channel of this.#channels.values()) channel.losePeer();
    });
  }

  open(request: unknown): Channel {
    const channel = this.#add(this.#nextId);
    this.#nextId += 2;
    if (this.#stream.destroyed) channel.losePeer();
    else this.#send(FRAME.open, channel.id, Buffer.from(JSON.stringify(request)));
    return channel;
  }

  channel(id: number): Channel | undefined {
    return this.#channels.get(id);
  }

  #add(id: number): Channel {
    const channel = new Channel(id, (type, payload) => this.#send(type, id, payload));
    this.#channels.set(id, channel);
    channel.once('close', () => this.#channels.delete(id));
    return channel;
  }

  #send(type: number, id: number, payload: Buffer = EMPTY): void {
    if (this.#stream.destroyed) return;
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt8(type, 0);
    header.writeUInt32BE(id, 1);
    header.writeUInt32BE(payload.length, 5);
    // A request is several frames, and many are in progress. One system call carries all of this turn's.
    if (!this.#stream.writableCorked) {
      this.#stream.cork();
      setImmediate(() => this.#stream.uncork());
    }
    this.#stream.write(Buffer.concat([header, payload]));
  }

  #read(data: Buffer): void {
    this.#unread = this.#unread.length > 0 ? Buffer.concat([this.#unread, data]) : data;
    try {
      while (this.#unread.length >= HEADER_BYTES) {
        const frame = this.#unread;
        const length = frame.readUInt32BE(5);
        if (length > MAX_PAYLOAD_BYTES) throw new Error('The peer sent an oversized frame.');
        if (frame.length < HEADER_BYTES + length) return;
        this.#unread = frame.subarray(HEADER_BYTES + length);
        this.#dispatch(
          frame.readUInt8(0),
          frame.readUInt32BE(1),
          frame.subarray(HEADER_BYTES, HEADER_BYTES + length),
        );
      }
    } catch {
      // The other side may be in hostile hands: anything malformed ends the link.
      this.#stream.destroy();
    }
  }

  #dispatch(type: number, id: number, payload: Buffer): void {
    if (type !== FRAME.open) this.#channels.get(id)?.receive(type, payload);
    else if (this.#channels.has(id)) throw new Error('The peer reused a channel.');
    else if (this.#channels.size >= MAX_CHANNELS) this.#send(FRAME.reset, id);
    else this.#onOpen(this.#add(id), JSON.parse(payload.toString()));
  }
}

/** Carries a TCP connection over a channel, half-closes included. */
export function bridge(socket: Socket, channel: Channel): void {
  socket.setNoDelay(true);
  socket.pipe(channel).pipe(socket);
  socket.on('error', () => {});
  socket.on('close', () => {
    if (channel.writableFinished) channel.destroy();
    else channel.end(() => channel.destroy());
  });
  channel.on('close', () => socket.destroySoon());
}
