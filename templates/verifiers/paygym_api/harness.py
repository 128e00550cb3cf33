"""paygym's built-in agent as a harness, so that the prompts, tools and turns are those of `paygym run`."""

import verifiers.v1 as vf

from .bridge import PaygymError, ask
from .taskset import ANSWER, PaygymData


class PaygymHarness(vf.Harness[vf.HarnessConfig]):
    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: PaygymData,
    ) -> vf.ProgramResult:
        # A rollout that a limit of verifiers stops is still scored, as one that submitted nothing.
        trace.info[ANSWER] = None
        try:
            work = await ask(
                "work",
                task=data.task_id,
                seed=data.seed,
                model=ctx.model,
                baseUrl=endpoint,
                key=secret,
                system=data.system_prompt,
            )
        except PaygymError as error:
            return vf.ProgramResult(exit_code=1, stdout="", stderr=str(error))
        trace.info[ANSWER] = work["answer"]
        trace.info["paygym_stopped_by"] = work["stoppedBy"]
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


class PaygymEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())
    """The model has no shell, so it needs none of the remote sandboxes that verifiers rents by default."""


class PaygymEnv(vf.Env[PaygymEnvConfig]):
    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        await agents.agent.run(task)
