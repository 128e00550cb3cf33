import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { PART_KINDS } from '../report/html/data.js';
import { type Listing, listForReading, reportJson, runName } from '../report/html/listing.js';
import { loadPart, pathsOf } from '../report/html/parts.js';
import { pageShell } from '../report/html/shell.js';
import { summarise } from '../report/summary.js';
import { FolderFollower, type FollowedRuns } from '../run/folder-follower.js';
import { readAttemptFile } from '../run/run-files.js';
import { messageOf } from '../support/errors.js';

export interface ViewServer {
  url: string;
  close(): void;
}

/** The folder as it stood at one moment. */
interface Version {
  followed: FollowedRuns;
  tag: string;
  listing: Listing;
}

/** Any port is fine, because a tunnel may change it. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export async function startViewServer(directory: string, port: number): Promise<ViewServer> {
  const { opening, script, closing } = await pageShell({ served: true });
  const app = viewApp(new FolderFollower(directory), opening + script + closing);
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function viewApp(follower: FolderFollower, page: string): Hono {
  let version = versionOf(follower.refresh());
  const app = new Hono();
  app.use(secureHeaders({ strictTransportSecurity: false }), refuseOtherSites);
  app.get('/', (context) => context.html(page));

  app.get('/data', (context) => {
    const followed = follower.refresh();
    if (followed !== version.followed) version = versionOf(followed);
    context.header('ETag', version.tag);
    if (context.req.header('If-None-Match') === version.tag) return context.body(null, 304);
    return context.body(servedJson(followed, context.req.query('run')), 200, {
      'Content-Type': 'application/json',
    });
  });

  app.get('/part', (context) => {
    const { key = '', path = '' } = context.req.query();
    const attempt = version.listing.get(key);
    const kind = PART_KINDS.find((each) => each === context.req.query('kind'));
    // A path is served only if the attempt's own records name it.
    if (!attempt || !kind || !pathsOf(attempt, kind, readAttemptFile).includes(path)) {
      return context.json({ state: 'missing' }, 404);
    }
    return context.json(loadPart(attempt, kind, path, readAttemptFile));
  });

  app.onError((error, context) => context.text(messageOf(error), 500));
  return app;
}

function versionOf(followed: FollowedRuns): Version {
  return { followed, tag: `"${randomUUID()}"`, listing: listForReading(followed.runs) };
}

function servedJson({ runs, problems }: FollowedRuns, chosenName: string | undefined): string {
  const chosen = chosenName ? runs.filter((run) => runName(run) === chosenName) : runs;
  const served = { runNames: runs.map(runName), problems };
  return [...reportJson(listForReading(chosen), { summary: summarise(chosen), served })].join('');
}

/** A web page can reach loopback too, directly or by pointing its own host name at it. */
const refuseOtherSites: MiddlewareHandler = async (context, next) => {
  const { host = '', origin } = context.req.header();
  if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
    return context.text(
      'paygym view answers only requests addressed to loopback, and none from other sites.',
      403,
    );
  }
  context.header('Cache-Control', 'no-store');
  return next();
};
