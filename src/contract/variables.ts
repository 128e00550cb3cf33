// `$name` and `${name}` in a config's text. `$$` is a dollar sign.

const VARIABLE = /\$(?:\$|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g;

/** The names in any text of `data`, however deep. */
export function variablesIn(data: unknown): string[] {
  if (typeof data !== 'string') return Object.values(data ?? {}).flatMap(variablesIn);
  return [...data.matchAll(VARIABLE)].flatMap(([, bare, braced]) => bare ?? braced ?? []);
}

/** A value is put in once, so that a dollar sign in it stays text. */
export function fillVariables(text: string, textOf: (name: string) => string): string {
  return text.replace(VARIABLE, (_whole, bare?: string, braced?: string) => {
    const name = bare ?? braced;
    return name === undefined ? '$' : textOf(name);
  });
}
