import { type Cipher, createCipheriv, createHash, randomBytes } from 'node:crypto';

const ALPHABET = Buffer.from('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz');
const BATCH = Buffer.alloc(4096);

/** The same ids for the same seed, from a cipher's key stream. */
export class Ids {
  readonly #stream: Cipher;
  #characters: Buffer = Buffer.alloc(0);
  #used = 0;

  constructor(seed: string) {
    const key = createHash('sha256').update(seed).digest();
    this.#stream = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
  }

  next(prefix: string, length = 24): string {
    if (this.#used + length > this.#characters.length) {
      this.#characters = toAlphabet(this.#stream.update(BATCH));
      this.#used = 0;
    }
    this.#used += length;
    return prefix + this.#characters.toString('latin1', this.#used - length, this.#used);
  }
}

/** Never from the seed, which a solution may know. */
export function randomSecret(prefix: string): string {
  return prefix + toAlphabet(randomBytes(32)).toString('latin1');
}

function toAlphabet(bytes: Buffer): Buffer {
  return bytes.map((byte) => ALPHABET[byte % ALPHABET.length] as number) as Buffer;
}
