// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

/** The evidence was worded for tasks, whose database the grader reads. */
export function inAppsWords(happened: string): string {
  return happened.replace('the database has it', 'the app has it');
}
