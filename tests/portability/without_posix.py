"""Runs commands, given as JSON, in a Python that lacks what Windows lacks.

Whatever can go to workers does, and they are spawned. Each command ends with a line `exit N`.
"""

import json
import os
import signal
import sys

_ABSENT = (
    "fork", "chown", "fchown", "lchown", "getuid", "geteuid", "getgid", "killpg",
    "setsid", "sched_getaffinity", "mkfifo", "statvfs", "pread", "pwrite", "fdatasync",
    "O_DIRECTORY", "O_NONBLOCK", "O_NOFOLLOW",
)  # fmt: skip


def run(commands, spawn):
    # The standard library still needs them to start a process here, so it takes them first.
    import concurrent.futures.process  # noqa: F401
    import multiprocessing.resource_tracker  # noqa: F401
    import shutil  # noqa: F401
    import subprocess  # noqa: F401

    for name in _ABSENT:
        vars(os).pop(name, None)
    for name in ("SIGKILL", "SIGHUP", "SIGALRM", "SIGPIPE", "SIGUSR1", "alarm", "setitimer"):
        vars(signal).pop(name, None)
    sys.modules.update(dict.fromkeys(["resource", "pwd", "grp", "termios"]))

    from vaultkit.cli import main
    from vaultkit.disk import workers

    if spawn:
        workers._method, workers._cores = lambda: "spawn", lambda: 2
        workers._WORTH_SECONDS["spawn"] = 0.002
        in_pool = workers._in_pool

        def watched(*arguments):
            yield from in_pool(*arguments)
            print("workers finished", file=sys.stderr)

        workers._in_pool = watched
    for command in commands:
        sys.argv = ["vaultkit", *command]
        try:
            main()
        except SystemExit as end:
            print(f"exit {end.code}", flush=True)


if __name__ == "__main__":
    run(**json.loads(sys.argv[1]))
