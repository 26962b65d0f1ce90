from provisioner.model.lock import LockedPackage
from provisioner.progress import Meter, Progress
from provisioner.solve.backends.uv_installer import progress_reader

MB = 10**6


class Heard(Progress):
    def __init__(self):
        self.lines = []
        self.say = self.tally = self.lines.append


def test_a_transfer_tells_its_bytes_and_then_the_time_left():
    heard, now = Heard(), 0
    meter = Meter(100 * MB, heard, lambda: now)
    for now, count in ((1, 5), (1.1, 5), (10, 10), (50, 80)):  # noqa: B007  # the clock reads it
        meter.add(count * MB)
    assert heard.lines == [
        "5.0 MB of 100.0 MB",
        "20.0 MB of 100.0 MB, about 36 seconds left",
        "100.0 MB of 100.0 MB",
    ]


def test_uvs_downloads_make_a_running_total():
    sizes = {"small": 2 * MB, "large": 8 * MB}
    packages = [
        LockedPackage(name=name, version="1", manager="pip", url="", sha256=None, size=size)
        for name, size in sizes.items()
    ]
    on_line = progress_reader(packages, heard := Heard())
    for line in ("Downloading large (7.6MiB)", " Downloaded small", " Downloaded large"):
        on_line(line)
    assert [line.partition(", about")[0] for line in heard.lines] == [
        "  Downloaded small (2.0 MB), 2.0 MB of 10.0 MB",
        "  Downloaded large (8.0 MB), 10.0 MB of 10.0 MB",
    ]
