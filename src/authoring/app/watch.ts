import type { GradingHost, Task } from '../../contract/task.js';
import { runAlone } from '../company.js';
import { appsOn } from './start.js';

/** Calls a world broken once any app that `startApp` booted for it is dead or hung, whatever the world's shape. */
export function watchingApps<World>(
  startWorld: Task<World>['startWorld'],
): Required<Pick<Task<World>, 'startWorld' | 'isWorldBroken'>> {
  const hosts = new WeakMap<object, GradingHost>();
  return {
    async startWorld(host) {
      const world = await runAlone(() => startWorld(host));
      if (isObject(world)) hosts.set(world, host);
      else if (appsOn(host).length > 0) throw new Error('startWorld must return an object, such as { app }.');
      return world;
    },
    async isWorldBroken(world) {
      const host = isObject(world) ? hosts.get(world) : undefined;
      const apps = host ? appsOn(host) : [];
      return (await Promise.all(apps.map((app) => app.isHealthy()))).includes(false);
    },
  };
}

function isObject(value: unknown): value is object {
  return Object(value) === value;
}
