"""What a check is asked, and what it answers."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PASSED = "passed"
FAILED = "failed"
NOT_RUN = "not-run"

REINSTALL = (
    "run `provision sync --reinstall`, which deletes what was put in the environment by hand; "
    "if that changes nothing, `provision doctor`"
)


class Task(object):
    """The circumstances of the checks in one process. `build` is an entry of expectation.json's `builds`."""

    def __init__(self, build=None, on_gpu=False, devices=1, has_driver=False, rank=0, scratch=""):
        # type: (Any, bool, int, bool, int, str) -> None
        self.build = build
        self.on_gpu = on_gpu
        self.devices = devices
        self.has_driver = has_driver
        self.rank = rank
        self.scratch = scratch  # a folder that the ranks of one run share


class Outcome(object):
    """`code` and `hint` make a finding of it; `data` is what later checks build on."""

    def __init__(self, status, detail, code=None, hint=None, data=None):
        # type: (str, str, str | None, str | None, Any) -> None
        self.status = status
        self.detail = detail
        self.code = code
        self.hint = hint
        self.data = data


class Stopped(Exception):
    """Ends a check early, with its outcome."""

    def __init__(self, outcome):
        # type: (Outcome) -> None
        Exception.__init__(self, outcome.detail)
        self.outcome = outcome


def failure(code, detail, hint, data=None):
    # type: (str, str, str, Any) -> Stopped
    return Stopped(Outcome(FAILED, detail, code, hint, data))
