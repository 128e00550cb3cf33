// The public API: what task packs and training code import. Each name is a promise: see tests/design/exports.test.ts.
export { type JudgeOptions, selectJudge } from './agents/judge/select.js';
export { App, type AppSetup } from './authoring/app/app.js';
export { AppClient, type RequestOptions } from './authoring/app/client.js';
export type { AppObserver } from './authoring/app/observer.js';
export { describeReply, fieldsOf, isRefusal, isSuccess, jsonIn, type Reply } from './authoring/app/reply.js';
export { type AppLaunch, type StartedApp, startApp } from './authoring/app/start.js';
export { type CheckDefinition, defineTask, type TaskDefinition } from './authoring/define-task.js';
export { eventually } from './authoring/eventually.js';
export type { Fields } from './authoring/fields.js';
export type { HostProject } from './authoring/host/definition.js';
export { hostProject } from './authoring/host/project.js';
export { layOverlays } from './authoring/overlays.js';
export { type Rubric, readRubric } from './authoring/rubric/read.js';
export type { Disruption, DisruptionRule } from './authoring/service/disruptions.js';
export type { JournalEntry, RequestFilter } from './authoring/service/journal.js';
export { Refusal, type ServiceReply, type ServiceRequest } from './authoring/service/messages.js';
export { practiceWith, type ServiceAccess } from './authoring/service/practice.js';
export type { ServiceRoutes } from './authoring/service/routes.js';
export { type Service, type ServiceHost, startService } from './authoring/service/service.js';
export type {
  CheckAnswer,
  CheckCaller,
  CheckDriver,
  CheckDriverFactory,
  CheckFeature,
  CheckOrder,
  CheckState,
} from './contract/app-check.js';
export { CANARY, withoutCanary } from './contract/canary.js';
export type {
  ChaosGap,
  ChaosInvariant,
  ChaosModel,
  ChaosMove,
  ChaosPlay,
  ChaosPlaySettings,
  ChaosStep,
  ChaosSurvey,
  ChaosViolation,
} from './contract/chaos.js';
export { type Check, CheckFailure, type Expectation, NoEvidence } from './contract/check.js';
export {
  applyEdits,
  type Edit,
  type FileTree,
  filterTree,
  mergeTrees,
  type TreeFile,
  textFile,
} from './contract/files.js';
export type {
  Evidence,
  Grade,
  Graded,
  ItemOrigin,
  ItemResult,
  ItemStatus,
  Loss,
  Mark,
  Severity,
  TimelineEvent,
  Ungraded,
} from './contract/grade.js';
export type { Judge, JudgeRecord, JudgeReply, JudgeRequest } from './contract/judge.js';
export type { Layer } from './contract/layers.js';
export type {
  Baseline,
  CheckedItem,
  GradingHost,
  Item,
  JudgedItem,
  LiveSettings,
  Mutant,
  Pack,
  Practice,
  Requirement,
  RequirementKind,
  Research,
  Stack,
  Task,
} from './contract/task.js';
export { checklistOf, instructionOf } from './contract/texts.js';
export type { TimedMessage, Timeline, TimelineMessage, Timelines } from './contract/timeline.js';
export { type GradeOptions, Grader } from './grade/grader.js';
export { takeSnapshot } from './grade/workspace.js';
export { type LoadOptions, loadTask, loadTasks } from './run/catalogue.js';
export { prepareWorkspace, rewardFor } from './run/training.js';
export { type CommandResult, runCommand } from './sandbox/run-command.js';
export type { Environment, Sandbox, SandboxProcess } from './sandbox/sandbox.js';
export { ensureStack } from './sandbox/stacks.js';
export { readTree } from './sandbox/tree-io.js';
export { Fault, UsageError } from './support/errors.js';
export { cacheDirectory } from './support/paths.js';
export { Random } from './support/random.js';
