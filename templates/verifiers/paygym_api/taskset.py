"""One example for each task and seed, and its reward."""

import asyncio
import os
from collections.abc import Iterator

import verifiers.v1 as vf
from pydantic import Field

from .bridge import SETTINGS, PaygymError, ask, ask_blocking

# The key in `trace.info` of the submitted file.
ANSWER = "paygym_answer"

# Checks have deadlines, so a crowd of gradings could fail a correct answer.
_grading_slots = asyncio.Semaphore(min(os.cpu_count() or 1, 8))


class PaygymData(vf.TaskData):
    task_id: str
    seed: int


class PaygymTask(vf.Task[PaygymData]):
    @vf.reward
    async def paygym_score(self, trace: vf.Trace) -> float:
        if ANSWER not in trace.info:
            raise PaygymError("These tasks need their own harness. Leave out --env.agent.harness.id.")
        async with _grading_slots:
            graded = await ask(
                "grade", task=self.data.task_id, seed=self.data.seed, answer=trace.info[ANSWER]
            )
        trace.info["paygym_grade"] = graded["grade"]
        return float(graded["reward"])


class PaygymConfig(vf.TasksetConfig):
    seeds: int = Field(5, ge=1)
    """How many examples each task gives."""
    first_seed: int = Field(0, ge=0)
    """Use ranges that do not overlap for training and for evaluation."""


class PaygymTaskset(vf.Taskset[PaygymTask, PaygymConfig]):
    def load(self) -> Iterator[PaygymTask]:
        tasks = ask_blocking("describe", tasks=SETTINGS["tasks"])["tasks"]
        # Seed by seed, so that the first few examples cover every task.
        for seed in range(self.config.first_seed, self.config.first_seed + self.config.seeds):
            for task in tasks:
                data = PaygymData(
                    id=f"{task['id']}@{seed}",
                    name=task["id"],
                    prompt=task["instruction"],
                    task_id=task["id"],
                    seed=seed,
                )
                yield PaygymTask(data, self.config.task)
