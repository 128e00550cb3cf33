/** A request that the pharmacy will not carry out. The message is shown at the counter. */
export class Refusal extends Error {}
