// An app that misbehaves in the way that its first argument names, at boot or on `GET /work`. Each way is bounded.
const { execSync, spawn } = require('node:child_process');
const fs = require('node:fs');
const { createServer } = require('node:http');

const { DATA_DIR, PORT, SERVICE_URL } = process.env;
const MIB = 1024 * 1024;
const RESULT = `${DATA_DIR}/result.json`;
const kept = [];

function hang() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300_000);
}

function work(response) {
  fs.writeFileSync(RESULT, '{"done":true}');
  response.end('{"done":true}');
}

function times(count, action) {
  for (let index = 0; index < count; index++) action(index);
}

function replaceResult(command) {
  return (response) => {
    execSync(`${command} ${RESULT}`);
    response.end('{"done":true}');
  };
}

const ON_REQUEST = {
  behaves: work,
  hangs: hang,
  crashes: () => process.abort(),
  'floods-output': (response) =>
    spawn('sh', ['-c', 'yes | head -c 300000000'], { stdio: 'inherit' }).on('exit', () => work(response)),
  'fills-disk': () => times(20, (index) => fs.writeFileSync(`${DATA_DIR}/${index}`, Buffer.alloc(4 * MIB))),
  'makes-files': () => times(3000, (index) => fs.writeFileSync(`file-${index}`, '')),
  'fills-memory': () => times(40, () => kept.push(Buffer.alloc(10 * MIB, 1))),
  forks: () => spawn('sh', ['-c', 'for n in $(seq 100); do sleep 300 & done; wait']),
  'replies-endlessly': (response) => spawn('yes').stdout.pipe(response),
  'replies-by-drops': (response) => setInterval(() => response.write(' '), 100),
  'replies-deeply': (response) => response.end(`${'['.repeat(MIB)}${']'.repeat(MIB)}`),
  'sends-too-much': async (response) => {
    const reply = await fetch(SERVICE_URL, { method: 'POST', body: Buffer.alloc(20 * MIB) });
    response.writeHead(reply.status).end(await reply.text());
  },
  'leaves-link': replaceResult('ln -s /etc/passwd'),
  'leaves-fifo': replaceResult('mkfifo'),
  'leaves-sparse-file': replaceResult('truncate -s 1G'),
  'leaves-socket': (response) => createServer().listen(RESULT, () => response.end('{"done":true}')),
};

const way = process.argv[2];
if (way === 'hangs-at-boot') hang();
createServer((request, response) =>
  request.url === '/work' ? ON_REQUEST[way](response) : response.end(),
).listen(PORT);
