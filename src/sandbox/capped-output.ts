/** Keeps the start and the end of a stream of any length, in bounded memory, and says what it left out. */
export class CappedOutput {
  readonly #halfBytes: number;
  /** The start of the stream, and after it the latest part. One buffer, because output may come a byte at a time. */
  #kept = Buffer.alloc(0);
  #keptBytes = 0;
  #totalBytes = 0;

  constructor(maxBytes: number) {
    this.#halfBytes = Math.ceil(maxBytes / 2);
  }

  get truncated(): boolean {
    return this.#totalBytes > 2 * this.#halfBytes;
  }

  write(chunk: Buffer | string): void {
    let rest = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    this.#totalBytes += rest.length;
    while (rest.length > 0) {
      if (this.#keptBytes === this.#kept.length) this.#makeRoom(rest.length);
      const copiedBytes = rest.copy(this.#kept, this.#keptBytes);
      this.#keptBytes += copiedBytes;
      rest = rest.subarray(copiedBytes);
    }
  }

  /** The buffer grows to three halves. From then on, the middle one is dropped whenever it is full. */
  #makeRoom(wantedBytes: number): void {
    const half = this.#halfBytes;
    const fullBytes = 3 * Math.max(half, 1);
    if (this.#kept.length < fullBytes) {
      this.#kept = Buffer.concat([this.#kept], Math.min(2 * this.#keptBytes + wantedBytes, fullBytes));
    } else {
      this.#kept.copyWithin(half, fullBytes - half);
      this.#keptBytes = 2 * half;
    }
  }

  text(): string {
    if (!this.truncated) return this.#kept.toString('utf8', 0, this.#keptBytes);
    const head = this.#kept.toString('utf8', 0, this.#halfBytes);
    const tail = this.#kept.toString('utf8', this.#keptBytes - this.#halfBytes, this.#keptBytes);
    return `${head}\n[${this.#totalBytes - 2 * this.#halfBytes} bytes of output left out]\n${tail}`;
  }
}
