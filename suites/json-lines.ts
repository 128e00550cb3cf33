// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { jsonIn, type SandboxProcess } from 'paygym';

const MAX_LINE_LENGTH = 8 * 1024 * 1024;

/** Talks to a process that nobody trusts, and that answers each line of JSON with one line of JSON. */
export class JsonLines {
  /** Why the conversation is over; undefined while it goes on. */
  endedBecause: string | undefined;
  readonly #child: SandboxProcess;
  readonly #waiting: ((answer: unknown) => void)[] = [];
  #unread = '';

  constructor(child: SandboxProcess) {
    this.#child = child;
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.#read(text));
    child.stdout.on('end', () => this.#end('it exited'));
  }

  /** Undefined when no answer came. The process is then killed, and `endedBecause` says why. */
  async ask(request: unknown, timeoutMs: number): Promise<unknown> {
    if (this.endedBecause) return undefined;
    const timer = setTimeout(
      () => this.#end(`it did not answer within ${timeoutMs / 1000} seconds`),
      timeoutMs,
    );
    const answer = await new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#child.stdin.write(`${JSON.stringify(request)}\n`);
    });
    clearTimeout(timer);
    return answer;
  }

  #read(text: string): void {
    if (this.endedBecause) return;
    const [first = '', ...rest] = text.split('\n');
    const lines = [this.#unread + first, ...rest];
    this.#unread = lines.pop() ?? '';
    if (this.#unread.length > MAX_LINE_LENGTH) this.#end('its answer was too large');
    const answers = lines.map((line) => jsonIn({ status: 200, text: line, cookies: '', headers: {} }));
    if (answers.includes(undefined)) this.#end('its answer was not JSON, or was nested too deeply');
    for (const answer of answers) this.#waiting.shift()?.(answer);
  }

  #end(reason: string): void {
    if (this.endedBecause) return;
    this.endedBecause = reason;
    this.#child.kill();
    for (const resolve of this.#waiting.splice(0)) resolve(undefined);
  }
}
