// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** A scenario asked for something that the app's driver, or the provider, does not have. */
export class MissingCapability extends Error {
  override readonly name = 'MissingCapability';
  readonly capability: string;

  constructor(capability: string) {
    super(
      `This scenario needs ${capability}, which the app's driver lacks. Add it, or take the scenario out of the rubric.`,
    );
    this.capability = capability;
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
