"""Running measurements side by side, each on one core."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from tqdm import tqdm

Result = TypeVar("Result")


def in_parallel(
    work: Callable[..., Result], tasks: Sequence[Any], jobs: int | None
) -> list[Result]:
    """Call `work` with each task's arguments, showing how far it has got."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        pending = [pool.submit(work, *task) for task in tasks]
        return [each.result() for each in tqdm(pending, disable=None, leave=False)]
    finally:
        pool.shutdown(cancel_futures=True)  # Or Ctrl-C would wait for them all.
