"""Runs spaCy off the event loop, with one thread for each model, so that loading one holds up no other."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import structlog

from sabia_parser import metrics
from sabia_parser.grammar_file import ModelSpec
from sabia_parser.pipeline import Draft, Pipeline
from sabia_parser.tree import Tree

log = structlog.get_logger()

_RETRY_SECONDS = 60


class TreeWorkers:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._threads: dict[ModelSpec, ThreadPoolExecutor] = {}
        self._retry_at: dict[ModelSpec, float] = {}

    def warm(self, model: ModelSpec) -> None:
        self._thread(model).submit(self._load, model)

    async def trees(self, drafts: list[Draft], timeout: float) -> list[Tree | None]:
        """Each draft's tree, or None where none is needed or none came in time."""
        loop = asyncio.get_running_loop()
        jobs = {
            position: loop.run_in_executor(self._thread(draft.model), self._tree, draft, draft.model)
            for position, draft in enumerate(drafts)
            if draft.model
        }
        if not jobs:
            return [None] * len(drafts)
        try:
            await asyncio.wait(jobs.values(), timeout=timeout)
            done = {position: job.result() for position, job in jobs.items() if job.done()}
        finally:
            for job in jobs.values():
                job.cancel()
        return [done.get(position) for position in range(len(drafts))]

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)

    def _thread(self, model: ModelSpec) -> ThreadPoolExecutor:
        if model not in self._threads:
            self._threads[model] = ThreadPoolExecutor(max_workers=1, thread_name_prefix=model.name)
        return self._threads[model]

    def _tree(self, draft: Draft, model: ModelSpec) -> Tree | None:
        return self._pipeline.tree(draft) if self._load(model) else None

    def _load(self, model: ModelSpec) -> bool:
        if time.monotonic() < self._retry_at.get(model, 0):
            return False
        try:
            self._pipeline.load(model)
        except Exception as error:
            self._retry_at[model] = time.monotonic() + _RETRY_SECONDS
            metrics.FAILURES.labels("model").inc()
            log.error("model_not_loaded", model=model.name, error=str(error))
            return False
        return True
