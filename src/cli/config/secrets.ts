// A config file gets committed and shared, so a key in it is refused, and never repeated in a message.

export const SECRET_ADVICE = 'Keys belong in .env or the environment. Remove it from this file.';

/** How the keys of Anthropic, OpenAI, OpenRouter, Stripe, Google and Jina begin, and a PEM key. */
const SECRET_VALUE =
  /(?<![\w/.-])(sk-[\w-]{16}|[sr]k_(live|test)_\w{8}|AIza[\w-]{20}|jina_\w{24})|-BEGIN [A-Z ]{0,12}PRIVATE KEY-/;
const SECRET_NAME = /(api|secret|private|access)[-_ ]?key|(^|[-_ ])(keys?|token|secrets?|password)$/i;

/** Counts from 1. Comments are searched too. */
export function lineWithSecret(text: string): number | undefined {
  const index = text.split('\n').findIndex((line) => SECRET_VALUE.test(line));
  return index === -1 ? undefined : index + 1;
}

export function namesSecret(key: string): boolean {
  return SECRET_NAME.test(key);
}
