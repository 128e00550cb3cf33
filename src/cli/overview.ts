export interface CommandOverview {
  operands: string;
  description: string;
}

/** What `paygym --help` says, so that it need load no command. Each is a file in `commands/`. */
export const COMMANDS: Readonly<Record<string, CommandOverview>> = {
  list: { operands: '[tasks...]', description: 'list the tasks, with their number of items in each layer' },
  show: { operands: '<task>', description: "print a task's instruction, or its checklist" },
  start: { operands: '<task> <dir>', description: "write a task's workspace, to work on by hand" },
  serve: {
    operands: '<task>',
    description: "run a task's practice services, and print the settings that your solution needs",
  },
  grade: { operands: '<task> <dir>', description: 'grade a folder against a task' },
  check: {
    operands: '[path]',
    description: 'test your own app against the scenarios, as its paygym.check.yaml describes it',
  },
  chaos: {
    operands: '<task> <dir>',
    description: 'search a solution for bugs, with seeded histories of races, lost messages and crashes',
  },
  run: { operands: '[tasks...]', description: 'run agents on tasks, grade their work and write a report' },
  resume: { operands: '<run>', description: 'finish a run, doing only what is missing or ungraded' },
  regrade: {
    operands: '<run> [tasks...]',
    description: "grade a run's snapshots again, with today's checks or a judge; the earlier grades are kept",
  },
  worker: {
    operands: '',
    description: "make the attempts of runs that were started with --queue, using this machine's keys",
  },
  report: {
    operands: '<runs...>',
    description: 'print the results of runs, and write them as one HTML page or in other formats',
  },
  view: {
    operands: '[dir]',
    description: 'serve the report on loopback, with every detail, and follow runs in progress',
  },
  compare: {
    operands: '<first> <second>',
    description: 'pair the attempts of two runs, and say whether either scores higher',
  },
  verify: {
    operands: '[tasks...]',
    description: 'prove tasks: the reference passes, doing nothing does not, and every check catches its bug',
  },
  gateway: {
    operands: '<provider>',
    description: 'run a payment simulator alone, and print the settings that an app needs',
  },
  new: {
    operands: '<dir>',
    description: 'write a small task pack that passes verify, to make your own from',
  },
  draft: {
    operands: '<task>',
    description: 'have a model draft a check and a mutant for each requirement that has no check',
  },
  review: {
    operands: '[task]',
    description: "accept, edit or reject a model's drafts; without a terminal, list them",
  },
  export: { operands: '', description: 'write tasks for another harness' },
  init: {
    operands: '',
    description: 'write a commented paygym.yaml and .env.example here; existing files are kept',
  },
  doctor: {
    operands: '',
    description:
      'check the sandbox, the browser, the stacks, the keys, the packs and the config, and say how to fix each',
  },
};
