/** What the host can open a channel for. */
export type HostRequest =
  /** Listen on these ports for the host's services. The channel ends once that is done. */
  | { kind: 'listen'; ports: readonly number[] }
  /** Carry a connection to a port inside. */
  | { kind: 'connect'; port: number }
  /** A channel that a later `spawn` names. */
  | { kind: 'pipe' }
  /** Start a command. Writing to this channel kills it; its exit comes back as JSON. */
  | SpawnRequest
  /** Kill every process. The channel ends once none is left. */
  | { kind: 'kill-all' };

export interface SpawnRequest {
  kind: 'spawn';
  command: readonly string[];
  env: Readonly<Record<string, string>>;
  /** The channel for stdin and stdout. */
  stdio: number;
  stderr: number;
}

/** The only thing that the inside can ask for: a connection to one of the host's listed ports. */
export interface InsideRequest {
  port: number;
}
