/** Deeper values would overflow the stack of whatever walks or writes them. */
export const MAX_JSON_DEPTH = 200;

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined for text that is not JSON, or that is nested too deeply. */
export function parseJson(text: string, maxDepth = MAX_JSON_DEPTH): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isDeeperThan(value, maxDepth) ? undefined : value;
  } catch {
    return undefined;
  }
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(child, depth - 1));
}
