// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Environment, UsageError } from 'paygym';
import { type CheckConfig, fillVariables, variablesIn } from '#internal';
import { holdsStripeLiveKey } from './live-keys.js';

/** Using one in `env` says that the app honours it, so the app gets them under no other name. */
export const OPTIONAL_SETTINGS = ['GATEWAY_TIMEOUT_MS', 'CLOCK_OFFSET_FILE'] as const;
export type OptionalSetting = (typeof OPTIONAL_SETTINGS)[number];

export function usesSetting({ env }: CheckConfig, name: OptionalSetting): boolean {
  return variablesIn(env).includes(name);
}

/** The settings, and the config's `env` on top. `inherited` is the user's environment, which `env` may also use. */
export function appSettings(
  config: CheckConfig,
  settings: Environment,
  optional: Partial<Record<OptionalSetting, string>>,
  inherited: Environment,
): Record<string, string> {
  const known: Record<string, string | undefined> = { ...inherited, ...settings, ...optional };
  const own = Object.entries(config.env).map(([name, template]) => {
    if (holdsStripeLiveKey(template)) {
      throw new UsageError(`${config.file}: env.${name} is a live key. Write $STRIPE_API_KEY in its place.`);
    }
    const value = fillVariables(template, (variable) => {
      const found = Object.hasOwn(known, variable) ? known[variable] : undefined;
      if (found !== undefined) return found;
      const names = Object.keys({ ...settings, ...optional }).join(', ');
      throw new UsageError(
        `${config.file}: env.${name} uses $${variable}, which is not set. The settings are: ${names}. Write $$ for a dollar sign.`,
      );
    });
    return [name, value];
  });
  return { ...settings, ...Object.fromEntries(own) };
}

/** Otherwise an SDK would send its calls for the simulator to the user's proxy. */
export function withoutProxyForLoopback(env: Environment): Environment {
  const hosts = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1', 'localhost'].filter(Boolean).join(',');
  return { ...env, no_proxy: hosts, NO_PROXY: hosts };
}
