"""Run the command in a process with capped time and memory, forked so that it starts at once."""

import multiprocessing
import os
import sys
from pathlib import Path

from lunarcade.cli import main
from lunarcade.mods import budget


def run_capped(args, folder, patient):
    """Return the exit status and both outputs. If `patient`, mods get 15 s for a call."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["lunarcade.cli", "lunarcade.lua.bindings"])
    outputs = [Path(folder, name) for name in ("stdout", "stderr")]
    process = context.Process(target=_run, args=([*map(str, args)], outputs, patient), daemon=True)
    process.start()
    process.join(60)
    process.kill()
    return process.exitcode, *(output.read_text(encoding="utf-8") for output in outputs)


def _run(args, outputs, patient):
    import resource

    import psutil

    room = psutil.Process().memory_info().vms + (2 << 30)
    resource.setrlimit(resource.RLIMIT_AS, (room, room))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    for descriptor, output in enumerate(outputs, 1):
        os.dup2(os.open(output, os.O_WRONLY | os.O_CREAT), descriptor)
    if patient:
        budget.SECONDS_PER_CALL = budget.SECONDS_IN_RESERVE = 15
    sys.exit(main(args))
