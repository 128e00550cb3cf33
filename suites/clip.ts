// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

/** Shortens text for evidence, and says that it did. */
export function clip(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength)}… (${text.length - maxLength} more characters)`;
}
