// The program that the exported Python package runs: one JSON request on stdin, one JSON answer on stdout.
import { json } from 'node:stream/consumers';
import { messageOf } from '../../support/errors.js';
import { answerRequest } from './requests.js';

const interrupt = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupt.abort());

function notify(message: string): void {
  process.stderr.write(`${message}\n`);
}

try {
  const answer = await answerRequest(await json(process.stdin), { signal: interrupt.signal, notify });
  process.stdout.write(JSON.stringify(answer));
} catch (error) {
  notify(messageOf(error));
  process.exitCode = 1;
}
