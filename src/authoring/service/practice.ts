import { randomInt } from 'node:crypto';
import type { Practice } from '../../contract/task.js';
import type { Environment } from '../../sandbox/sandbox.js';
import type { Fault } from '../../support/errors.js';
import type { ServiceHost } from './service.js';

/** How an app finds its services. `startApp` takes the same two fields. */
export interface ServiceAccess {
  /** The services' loopback ports. */
  reach: readonly number[];
  env: Environment;
}

/** Makes a task's `startPractice` from the function that starts its services. The solver also gets `PORT`. */
export function practiceWith(start: (host: ServiceHost) => Promise<ServiceAccess>): () => Promise<Practice> {
  return async () => {
    const releases: (() => Promise<void> | void)[] = [];
    let firstFault: Fault | undefined;
    const close = async (): Promise<void> => {
      for (const release of releases.splice(0).reverse()) await release();
    };
    try {
      const { reach, env } = await start({
        // The grading's seed would tell the solver the keys and amounts that it is to be graded with.
        seed: randomInt(2 ** 31),
        onClose: (release) => void releases.push(release),
        reportFault: (fault) => {
          firstFault ??= fault;
        },
      });
      return {
        ports: reach,
        connect: (port) => ({ PORT: String(port), ...env }),
        fault: () => firstFault,
        close,
      };
    } catch (error) {
      await close();
      throw error;
    }
  };
}
