"""Changing a workspace's environment behind provision's back."""

import json
import subprocess
import sys

from tests.support.registries import PYTHON


def site_of(workspace):
    return workspace.prefix / f"lib/python{PYTHON}/site-packages"


def pip_install(workspace, *requirements):
    """With the real pip, from the loopback index."""
    pip = [sys.executable, "-m", "pip", "--python", workspace.prefix / "bin/python"]
    subprocess.run([*pip, "install", "-q", "--disable-pip-version-check", *requirements], check=True)


def conda_install(workspace, name, version):
    """What conda would leave for the loopback channel's package."""
    (workspace.prefix / f"share/{name}.txt").write_text(version)
    record = json.dumps({"files": [f"share/{name}.txt"]})
    (workspace.prefix / f"conda-meta/{name}-{version}-0.json").write_text(record)


def editable_install(workspace, name, folder):
    """What pip would leave for `-e folder`."""
    folder.mkdir()
    (folder / f"{name}.py").write_text("origin = 'my folder'")
    info = f"{name}-0.1.dist-info"
    files = {
        f"_{name}.pth": f"{folder}\n",
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 0.1\n",
        f"{info}/direct_url.json": json.dumps({"url": folder.as_uri(), "dir_info": {"editable": True}}),
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    (site_of(workspace) / info).mkdir()
    for path, text in files.items():
        (site_of(workspace) / path).write_text(text)
