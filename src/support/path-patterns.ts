import picomatch from 'picomatch';

/** Tests whether a relative path is, or lies below, one of these paths or globs. */
export function matchesPaths(patterns: readonly string[]): (path: string) => boolean {
  const matchesGlob = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**/*`]),
    { dot: true },
  );
  // A real name may hold characters that a glob reads otherwise, as `app/(shop)` does.
  return (path) => patterns.some((pattern) => `${path}/`.startsWith(`${pattern}/`)) || matchesGlob(path);
}
