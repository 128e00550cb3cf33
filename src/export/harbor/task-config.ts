import { z } from 'zod';
import { DEFAULT_AGENT_LIMITS } from '../../agents/agent.js';
import type { Task } from '../../contract/task.js';
import { packageVersion, TOOL_FOLDERS } from '../../support/paths.js';
import type { ImageNames } from './images.js';
import { HARBOR_VERSION, PORTS, WORKSPACE } from './layout.js';

const seconds = z.number().positive();
const resources = {
  docker_image: z.string().optional(),
  build_timeout_sec: seconds,
  cpus: z.int().positive(),
  memory_mb: z.int().positive(),
  network_mode: z.enum(['public', 'no-network']),
};

/** The part of Harbor's schema that paygym writes. Harbor ignores a key that it does not know, and this refuses it. */
export const taskConfigSchema = z.strictObject({
  schema_version: z.literal('1.4'),
  artifacts: z.array(z.strictObject({ source: z.string().startsWith('/'), exclude: z.array(z.string()) })),
  task: z.strictObject({
    name: z.string().regex(/^(?!.*\.\.)paygym\/[a-z\d][\w.-]*$/i),
    description: z.string(),
    keywords: z.array(z.string()),
  }),
  metadata: z.record(z.string(), z.string()),
  agent: z.strictObject({ timeout_sec: seconds, user: z.string() }),
  verifier: z.strictObject({
    timeout_sec: seconds,
    environment_mode: z.literal('separate'),
    environment: z.strictObject(resources),
  }),
  environment: z.strictObject({
    ...resources,
    workdir: z.string().startsWith('/'),
    healthcheck: z.strictObject({ command: z.string(), timeout_sec: seconds }).optional(),
    mcp_servers: z
      .array(z.strictObject({ name: z.string(), transport: z.literal('streamable-http'), url: z.url() }))
      .optional(),
  }),
});

export type TaskConfig = z.infer<typeof taskConfigSchema>;

const RESOURCES = { build_timeout_sec: 1800, cpus: 2, memory_mb: 4096 };
/** An app that hangs in every check takes long to fail, and must still get its zero. */
const VERIFIER_TIMEOUT_SECONDS = 3600;

/** A Harbor name has one slash, after the organization. */
export function folderNameOf({ id }: Task): string {
  return id.replaceAll('/', '-');
}

export function hasSidecar(task: Task): boolean {
  return Boolean(task.startPractice ?? task.offersBrowser);
}

export function taskConfigOf(task: Task, taskDigest: string, images: ImageNames | undefined): TaskConfig {
  const url = `http://127.0.0.1:${PORTS.browserTools}/mcp`;
  return taskConfigSchema.parse({
    schema_version: '1.4',
    artifacts: [{ source: WORKSPACE, exclude: [...TOOL_FOLDERS] }],
    task: { name: `paygym/${folderNameOf(task)}`, description: task.title, keywords: [task.suite] },
    metadata: {
      category: task.suite,
      paygym_task: task.id,
      paygym_task_digest: taskDigest,
      paygym_version: packageVersion,
      harbor_version: HARBOR_VERSION,
    },
    agent: { timeout_sec: DEFAULT_AGENT_LIMITS.timeMs / 1000, user: 'agent' },
    verifier: {
      timeout_sec: VERIFIER_TIMEOUT_SECONDS,
      environment_mode: 'separate',
      environment: {
        ...(images && { docker_image: images.grader }),
        ...RESOURCES,
        network_mode: 'no-network',
      },
    },
    environment: {
      ...(images && { docker_image: images.agent }),
      ...RESOURCES,
      // Harbor installs most agents in the container, and they call their model from there.
      network_mode: 'public',
      workdir: WORKSPACE,
      ...(hasSidecar(task) && { healthcheck: { command: 'practice-env >/dev/null', timeout_sec: 60 } }),
      ...(task.offersBrowser && { mcp_servers: [{ name: 'browser', transport: 'streamable-http', url }] }),
    },
  } satisfies TaskConfig);
}
