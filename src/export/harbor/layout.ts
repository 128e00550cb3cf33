// What the exporter and the code inside the containers agree on. The scripts in templates/harbor name the same paths.

/** The release of Harbor whose source the export follows, and that the tests run. */
export const HARBOR_VERSION = '0.26.0';

export const WORKSPACE = '/workspace';
export const TESTS_FOLDER = '/tests';
export const VERIFIER_LOGS = '/logs/verifier';

/** In the tests folder. */
export const ARCHIVE_FILE = 'paygym.tgz';
export const GRADING_FILE = 'grading.json';
export const PACK_FOLDER = 'pack';

/** On the loopback that the agent shares with the practice services. */
export const PORTS = { app: 3000, settings: 4240, browserTools: 4241 } as const;

/** The content of `GRADING_FILE`. The agent never sees it, because a seed gives some tasks' answers away. */
export interface GradingSettings {
  task: string;
  taskDigest: string;
  seed: number;
  /** The pack's entry file, from `PACK_FOLDER`. */
  packEntry?: string;
}
