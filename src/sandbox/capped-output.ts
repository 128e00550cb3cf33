/** Keeps the start and the end of a stream of any length, in bounded memory, and says what it left out. */
export class CappedOutput {
  readonly #halfBytes: number;
  readonly #head: Buffer[] = [];
  readonly #tail: Buffer[] = [];
  #headBytes = 0;
  #tailBytes = 0;
  #totalBytes = 0;

  constructor(maxBytes: number) {
    this.#halfBytes = Math.ceil(maxBytes / 2);
  }

  get truncated(): boolean {
    return this.#totalBytes > 2 * this.#halfBytes;
  }

  write(chunk: Buffer | string): void {
    const data = Buffer.from(chunk);
    this.#totalBytes += data.length;
    const forHead = data.subarray(0, this.#halfBytes - this.#headBytes);
    if (forHead.length > 0) {
      this.#head.push(forHead);
      this.#headBytes += forHead.length;
    }
    if (forHead.length < data.length) this.#keepInTail(data.subarray(forHead.length));
  }

  #keepInTail(data: Buffer): void {
    this.#tail.push(data);
    this.#tailBytes += data.length;
    while (this.#tail[0] && this.#tailBytes - this.#tail[0].length >= this.#halfBytes) {
      this.#tailBytes -= this.#tail[0].length;
      this.#tail.shift();
    }
  }

  text(): string {
    if (!this.truncated) return Buffer.concat([...this.#head, ...this.#tail]).toString();
    const tail = Buffer.concat(this.#tail).subarray(-this.#halfBytes);
    const omittedBytes = this.#totalBytes - 2 * this.#halfBytes;
    return `${Buffer.concat(this.#head)}\n[${omittedBytes} bytes of output left out]\n${tail}`;
  }
}
