// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** Something that not every app has. A rubric that needs it of an app without it is our mistake, not the solution's. */
export function needs<Capability>(capability: Capability | undefined, name: string): Capability {
  if (capability !== undefined) return capability;
  throw new Error(
    `This scenario needs ${name}, which the app's driver lacks. Add it, or take the scenario out of the rubric.`,
  );
}
