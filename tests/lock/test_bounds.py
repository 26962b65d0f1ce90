"""Python ranges, constraints and markers, through the real solvers."""

import pytest

from tests.support.registries import PYTHON
from tests.support.torch_releases import publish_torch

RTX_3060 = ("--gpu", "RTX 3060", "--driver", "550.120", "--python", PYTHON)


def conda_pins(workspace):
    return {package.name: package.version for package in workspace.locked.conda}


def write(workspace, text):
    workspace.root.mkdir(exist_ok=True)
    (workspace.root / "provision.yaml").write_text(f"version: 1\n{text}\n")


@pytest.mark.parametrize(
    ("versions", "patch"), [(">={0}.4,<={0}.99", 50), (">={0},<{0}.5", 4), ("=={0}.*,!={0}.50,!={0}.7", 4)]
)
def test_a_range_bounds_pythons_patch_release(workspace, registries, versions, patch):
    for number in (2, 4, 7):
        registries.conda("python", f"{PYTHON}.{number}")
    registries.wheel("app", "1.0")
    workspace("init", "app", "--cpu", "--python", versions.format(PYTHON), "--no-install")
    assert conda_pins(workspace)["python"] == f"{PYTHON}.{patch}"


def test_a_version_and_a_range_replace_each_other(workspace, registries):
    registries.wheel("app", "1.0")
    workspace.lock("app")
    workspace("lock", "--python", f"~={PYTHON}.1")
    assert f"~={PYTHON}.1" in workspace.files()["provision.yaml"].decode()
    workspace("lock", "--python", PYTHON)
    assert "~=" not in workspace.files()["provision.yaml"].decode()


def test_constraints_bound_both_sides_and_add_nothing(workspace, registries):
    for version in ("1.0", "2.0"):
        registries.wheel("app", version)
        registries.conda_distribution("native_lib", version)
    constraints = (
        '["app<2", "native-lib==1.*", "torch==2.9.1", "app<1; os_name == \'nt\'", "own @ ./libs/own"]'
    )
    write(workspace, f"packages: [app]\nconda: [native_lib]\nconstraints: {constraints}")
    workspace("lock", *RTX_3060)
    assert (workspace.pins, conda_pins(workspace)["native_lib"]) == ({"app": "1.0"}, "1.0")


@pytest.mark.parametrize("constraint", ["torch==2.9.1", "torch==2.9.1+cu128"])
def test_a_constraint_chooses_the_framework_that_arrives(workspace, registries, constraint):
    publish_torch(registries)
    registries.wheel("models", "1.0", "torch")
    write(workspace, f"packages: [models]\nconstraints: [{constraint}]")
    workspace("lock", *RTX_3060)
    assert (workspace.pins["torch"], workspace.locked.builds[0].version) == ("2.9.1", "2.9.1")


def test_what_a_marker_leaves_out_is_not_locked_and_hides_no_framework(workspace, registries):
    publish_torch(registries)
    registries.wheel("torch", "2.11.0")
    registries.wheel("models", "1.0", "torch")
    workspace("init", "models", "flash-attn; sys_platform == 'win32'", *RTX_3060, "--no-install")
    assert (workspace.pins["torch"], workspace.locked.extensions, workspace.locked.nvcc) == (
        "2.10.0",
        (),
        False,
    )
