// The world holds an app that is not TypeScript, and whose drivers are not the shop's.
import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { Grader, jsonIn, loadTask } from '../../src/index.js';
import { alipay } from '../../suites/integration/drivers/alipay.js';
import { bootWorld } from '../../suites/integration/world/boot.js';
import type { HostApp, ShopBase, World } from '../../suites/integration/world/world.js';
import { PYTHON_WEB_STACK } from '../../suites/paths.js';
import { treeOf } from '../support/toy-task.js';

const FLASK_APP = `
import os, sqlite3
import cryptography.hazmat.primitives.asymmetric.rsa, requests, segno
from flask import Flask, request

app = Flask(__name__)
database = sqlite3.connect(os.environ["DATABASE_PATH"], check_same_thread=False, isolation_level=None)
database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
os.symlink("/etc/passwd", "link")
os.mkfifo("pipe")

@app.get("/health")
def health():
    return "ok"

@app.post("/notes")
def add_note():
    database.execute("INSERT INTO notes VALUES (?)", [request.form["text"]])
    with open("notes.log", "w") as log:
        log.write(request.form["text"])
    return [os.environ["OWN_ORIGIN"], os.environ["NOTICES_TO"]], {"Echo": request.headers["Payment-Proof"]}

app.run(port=int(os.environ["PORT"]))
`;

const app: HostApp<ShopBase> = {
  command: ['python', '-m', 'notes'],
  settings: ({ origin }) => ({ OWN_ORIGIN: origin }),
  connect: async () => ({ runJobs: async () => {} }),
};

const provider: typeof alipay = {
  ...alipay,
  gatewayMaker: (seed) => async (mayCall) => {
    const gateway = await alipay.gatewayMaker(seed)(mayCall);
    return Object.assign(gateway, {
      connectApp: (origin: string) => Object.assign(gateway, { env: { NOTICES_TO: origin } }),
    });
  },
};

const grader = new Grader();
afterAll(() => grader.close());
const shop = await loadTask('alipay/page-pay/basic');

/** Boots the Flask app and returns what `look` sees. */
async function observe<Seen>(look: (world: World<ShopBase>) => Promise<Seen>): Promise<Seen | undefined> {
  let seen: Seen | undefined;
  const grade = await grader.grade(
    {
      ...shop,
      stack: PYTHON_WEB_STACK,
      startWorld: (host) => bootWorld(host, { app, provider }),
      items: [
        {
          id: 'look',
          title: 'The app can be observed.',
          requirement: shop.requirements[0]?.id ?? '',
          layer: 'integration',
          dimension: 'fund-safety',
          severity: 'major',
          async check(check) {
            seen = await look((await check.world()) as World<ShopBase>);
            check.expect(seen !== undefined, { expected: 'an observation', happened: String(seen) });
          },
        },
      ],
    },
    treeOf({ 'notes/__main__.py': FLASK_APP }),
  );
  expect(grade).toMatchObject({ items: [{ status: 'pass' }] });
  return seen;
}

test('a Flask app gets its settings, forms and headers, and what it stores can be read and searched', async () => {
  const text = '2876 茶 & 5544';
  const seen = await observe(async ({ app: { client }, database, files }) => {
    const reply = await client.request('POST', '/notes', {
      form: { text },
      headers: { 'Payment-Proof': 'proof' },
    });
    return {
      origin: client.origin,
      settings: jsonIn(reply),
      echo: reply.headers.echo,
      stored: await files.holding('not there', text),
      behindLink: await files.holding('user:x:1000'),
      rows: await database.rows(z.object({ text: z.string() }), 'SELECT text FROM notes'),
    };
  });
  expect(seen).toMatchObject({
    settings: [seen?.origin, seen?.origin],
    echo: 'proof',
    stored: ['data/app.db-wal', 'workspace/notes.log'],
    behindLink: [],
    rows: [{ text }],
  });
});
