/** How a container ends by what ran in it. No engine uses these statuses, so any other may be the engine's doing. */
export const CONTAINER_EXITS = { supervisor: 70, processes: 71, memory: 72 } as const;
