// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { GatewayDriver, ProviderFeature } from '../../drivers/gateway.js';

/** A scenario asked for something that the app's driver, or the provider, does not have. */
export class MissingCapability extends Error {
  override readonly name = 'MissingCapability';
  readonly capability: string;
  /** The provider's name, when no driver of an app could supply it. */
  readonly lackedBy: string | undefined;

  constructor(capability: string, lackedBy?: string) {
    const advice = lackedBy ? 'Take' : 'Add it, or take';
    super(
      `This scenario needs ${capability}, which ${lackedBy ?? "the app's driver"} lacks. ${advice} the scenario out of the rubric.`,
    );
    this.capability = capability;
    this.lackedBy = lackedBy;
  }
}

/**
 * Something that not every app has. A rubric that needs it of an app without it is our mistake, not the solution's.
 * `paygym check` lists the scenario as not run.
 */
export function needs<Capability>(capability: Capability | undefined, name: string): Capability {
  if (capability !== undefined) return capability;
  throw new MissingCapability(name);
}

type Featured = Pick<GatewayDriver, 'name' | 'lacks'>;

export function hasFeature({ lacks = [] }: Featured, feature: ProviderFeature): boolean {
  return !lacks.includes(feature);
}

/** Like `needs`, for what only some providers have. */
export function needsFeature(gateway: Featured, feature: ProviderFeature): void {
  if (!hasFeature(gateway, feature)) throw new MissingCapability(feature, gateway.name);
}
