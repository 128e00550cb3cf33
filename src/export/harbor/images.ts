import { stringify } from 'yaml';
import { shellCommand } from '../../support/shell.js';

export interface ImageNames {
  agent: string;
  grader: string;
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: Harbor fills this in with the path of `environment`.
const ENVIRONMENT_FOLDER = '${CONTEXT_DIR}';

export function imageNamesOf(repository: string, folderName: string): ImageNames {
  return { agent: `${repository}:${folderName}-agent`, grader: `${repository}:${folderName}-grader` };
}

/**
 * The practice services know answers, so they run in the grader's image. They share the agent's loopback and nothing
 * else, which lets a gateway notify the agent's app as it does under paygym.
 */
export function composeFileOf(images: ImageNames | undefined): string {
  const main = images ? { image: images.agent } : { build: { context: ENVIRONMENT_FOLDER } };
  const practice = images
    ? { image: images.grader }
    : { build: { context: `${ENVIRONMENT_FOLDER}/../tests` } };
  return stringify({
    services: {
      main: { ...main, command: ['sh', '-c', 'sleep infinity'] },
      practice: {
        ...practice,
        command: ['sh', '/tests/paygym.sh', 'practice'],
        network_mode: 'service:main',
        depends_on: ['main'],
      },
    },
  });
}

export function buildScriptOf(repository: string, folderNames: readonly string[]): string {
  const builds = folderNames.flatMap((name) => {
    const { agent, grader } = imageNamesOf(repository, name);
    return [
      shellCommand(['build', agent, `./${name}/environment`]),
      shellCommand(['build', grader, `./${name}/tests`]),
    ];
  });
  return `#!/bin/sh
# Builds the images that the tasks name, and with --push also pushes them. ENGINE=podman replaces Docker.
set -eu
cd "$(dirname "$0")"
engine=\${ENGINE:-docker}
flag=\${1:-}
build() {
  "$engine" build --tag "$1" "$2"
  if [ "$flag" = --push ]; then "$engine" push "$1"; fi
}
${builds.join('\n')}
`;
}
