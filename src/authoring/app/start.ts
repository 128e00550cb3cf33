import type { FileTree } from '../../contract/files.js';
import type { GradingHost } from '../../contract/task.js';
import type { Environment, Sandbox } from '../../sandbox/sandbox.js';
import type { Fields } from '../fields.js';
import { App } from './app.js';
import { readData, readDataJson } from './data.js';
import { TimelineObserver } from './observer.js';

export interface AppLaunch {
  /** A shell command that starts the app in its workspace. It finds its port in `PORT`. */
  command: string;
  /** Further settings, such as a service's address. */
  env?: Environment;
  /** The loopback ports of the services that it may call. It can reach nothing else. */
  reach?: readonly number[];
  /** A route that answers 2xx once the app is ready. Default: `/health`. */
  healthPath?: string;
  /** How long it may take to get ready, compiling included. Default: 45 seconds. */
  bootTimeoutMs?: number;
}

export interface StartedApp {
  app: App;
  sandbox: Sandbox;
  /** The host's path of the folder that the app knows as `DATA_DIR`. It starts empty, and outlives a restart. */
  dataFolder: string;
  /** That folder's files, read as untrusted input: no link leads out of it, and its size is bounded. */
  readData(): Promise<FileTree>;
  /** One of those files. If it is missing or not JSON the check fails, as it does for a field that it lacks. */
  readDataJson(path: string): Promise<Fields>;
}

const startedApps = new WeakMap<GradingHost, App[]>();

/** Those that `startApp` has booted on this host. */
export function appsOn(host: GradingHost): readonly App[] {
  return startedApps.get(host) ?? [];
}

/** Boots the snapshot in a fresh sandbox. Throws `NoEvidence` when it does not come up. */
export async function startApp(host: GradingHost, launch: AppLaunch): Promise<StartedApp> {
  const [workspace, dataFolder] = await Promise.all([host.makeFolder(host.files), host.makeFolder()]);
  const sandbox = await host.openSandbox({ workspace, volumes: { data: dataFolder }, reach: launch.reach });
  const port = await sandbox.exposePort();
  const app = new App(host, {
    sandbox,
    port,
    commands: [['sh', '-c', launch.command]],
    env: { PORT: String(port), DATA_DIR: sandbox.volumePath('data'), ...launch.env },
    healthPath: launch.healthPath,
    bootTimeoutMs: launch.bootTimeoutMs,
    observer: host.timelines && new TimelineObserver(host.timelines),
  });
  await app.start();
  startedApps.set(host, [...appsOn(host), app]);
  return {
    app,
    sandbox,
    dataFolder,
    readData: () => readData(dataFolder),
    readDataJson: (path) => readDataJson(dataFolder, path),
  };
}
