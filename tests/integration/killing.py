"""Run statements again and again, each time in a fresh copy of a folder of corpora, and `kill -9` them on the way.

    python -m tests.integration.killing HOME IMPORTS STATEMENTS MOST

A moment is the instant after a file in the folder was opened for writing, made, renamed or deleted. All renamings
are tried, since they switch new work in, and a seeded choice of MOST other moments. The copies are left beside
HOME, as `whole` and `killed-N`.
"""

import os
import random
import shutil
import signal
import sys
from pathlib import Path

_RENAME = "os.rename"
_CHANGES = {_RENAME, "os.mkdir", "os.remove", "os.rmdir", "shutil.rmtree"}


def run(home, copy, statements, names, last=None):
    """How it ended, and the changes that it made."""
    os.environ["WIREATLAS_HOME"] = str(shutil.copytree(home, copy))
    reader, writer = os.pipe()
    changes = []

    def notice(event, details):
        is_change = event in _CHANGES or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR))
        if is_change and str(details[0]).startswith(str(copy)) and ".locks" not in str(details[0]):
            os.write(writer, f"{event} ".encode())
            if len(changes) == last:
                # The change is still to come; the profiler is called as soon as it is made.
                sys.setprofile(lambda *_: os.kill(os.getpid(), signal.SIGKILL))
            changes.append(event)

    if not (child := os.fork()):
        sys.addaudithook(notice)
        exec(statements, names)
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as told:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), told.read().split()


def main(home, imports, statements, most):
    exec(imports, names := {})
    status, changes = run(home, home.with_name("whole"), statements, names)
    assert status == 0
    switches = [moment for moment, event in enumerate(changes) if event == _RENAME]
    others = [moment for moment in range(len(changes)) if moment not in switches]
    for moment in switches + random.Random(1).sample(others, min(most, len(others))):
        assert run(home, home.with_name(f"killed-{moment:03}"), statements, names, moment)[0] == -signal.SIGKILL


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3], int(sys.argv[4]))
