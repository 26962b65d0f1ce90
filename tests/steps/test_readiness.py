"""`run`, `verify` and `activate` when the environment, the lock and provision.yaml disagree."""

import shutil

import pytest

from tests.support.by_hand import pip_install, site_of
from tests.support.nvidia import Card, machine
from tests.support.registries import PYTHON
from tests.support.torch_releases import publish_torch


@pytest.fixture
def app(workspace, registries):
    for name in ("app", "spare", "other", "extra"):
        registries.wheel(name, "1.0")
    workspace.installed("app", "spare")
    registries.wheel("app", "2.0")
    return workspace


@pytest.fixture
def run(app, provision):
    """Prints where a module comes from, in a process of its own."""

    def run(module, *flags, expect=0, **options):
        code = f"import {module}; print({module}.origin)"
        return provision("run", *flags, "python", "-c", code, cwd=app.root, expect=expect, **options)

    return run


def edit_manifest(app, old, new):
    manifest = app.root / "provision.yaml"
    manifest.write_text(manifest.read_text().replace(old, new))


def refusals(app):
    return {code for name in ("verify", "activate") for code in app(name, "--json", expect=1).codes}


def test_a_missing_environment_is_installed_by_run_alone(app, run):
    shutil.rmtree(app.prefix)
    assert refusals(app) == {"environment-missing"}
    for flag in ("--dry-run", "--as-is"):
        run("app", flag, expect=1)
    assert not app.prefix.exists()
    result = run("app")
    assert (result.stdout, "Installing" in result.stderr) == ("pip 1.0\n", True)


def test_a_changed_lock_is_installed_by_run_alone(app, run):
    app("lock", "--upgrade")
    app("add", "other", "--no-install")
    assert refusals(app) == {"environment-stale"}
    assert app("verify", "--as-is", "--json").json["status"] == "checked-without-gpu"
    app("activate", "--as-is")
    run("app", "--dry-run")
    assert run("app", "--as-is").stdout == "pip 1.0\n"
    assert run("app").stdout == "pip 2.0\n"
    app("verify")


def test_an_edited_manifest_is_refused_by_all_three(app, run):
    edit_manifest(app, "- app", "- app\n  - other")
    assert refusals(app) == {"lock-stale"}
    refused = run("app", expect=1)
    assert (refused.stdout, "provision lock" in refused.stderr, "--as-is" in refused.stderr) == (
        "",
        True,
        True,
    )
    assert run("app", "--as-is").stdout == "pip 1.0\n"
    app("verify", "--as-is")
    app("activate", "--as-is")


def test_run_is_quick_after_an_install_and_again_after_a_harmless_edit(app, run):
    def is_quick():
        return "provisioner.lock" not in run("app", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr

    assert is_quick()
    app("add", "other")
    assert is_quick()
    edit_manifest(app, "packages:", "# A comment.\nrun: {offload: false}\npackages:")
    assert [is_quick(), is_quick()] == [False, True]


@pytest.mark.parametrize("relock", [["add", "other"], ["remove", "spare"]], ids=["in place", "anew"])
def test_run_leaves_extras_alone_even_as_it_syncs(app, run, relock):
    pip_install(app, "extra")
    result = run("extra")
    assert (result.stdout, result.stderr) == ("pip 1.0\n", "")
    app("activate")
    assert app("verify", "--json", expect=1).codes == ["environment-altered"]
    app(*relock, "--no-install")
    assert run("extra").stdout == "pip 1.0\n"
    assert [bool(app.origin(name)) for name in ("other", "spare")] == ["add" in relock] * 2
    assert app("sync", "--json", expect=1).codes == ["would-delete"]


def test_a_locked_package_that_was_upgraded_by_hand_is_neither_used_nor_undone(app, run):
    pip_install(app, "app==2.0")
    assert refusals(app) == {"environment-altered"}
    assert "provision add app==2.0" in run("app", expect=1).stderr
    assert run("app", "--as-is").stdout == "pip 2.0\n"


def test_a_locked_package_that_was_uninstalled_fails_verify_and_run_brings_it_back(app, run):
    (site_of(app) / "app.py").unlink()
    assert {"environment-damaged", "import-failed"} <= set(app("verify", "--json", expect=4).codes)
    shutil.rmtree(site_of(app) / "app-1.0.dist-info")
    assert refusals(app) == {"environment-altered"}
    assert "app is locked, but is not installed" in app("verify", "--as-is", expect=4).stderr
    assert run("app").stdout == "pip 1.0\n"


def test_a_failed_activation_script_is_named_and_costs_the_others_nothing(app, registries):
    scripts = {"a": "export FIRST=1", "b": "exit 3", "c": "no-such-program", "d": "export LAST=$FIRST"}
    registries.conda("hooks", "1", files={f"etc/conda/activate.d/{k}.sh": v for k, v in scripts.items()})
    ended, failed = app("add", "--conda", "hooks", "--json").json["findings"]
    assert ended["code"] == failed["code"] == "activation-failed"
    assert "b.sh ended its shell" in ended["message"]
    assert all(words in failed["message"] for words in ("c.sh failed with status 127", "no-such-program"))
    assert app("activate", "--json").json["variables"]["LAST"] == "1"


def test_a_lock_that_does_not_fit_gets_one_hint(workspace, registries, provision):
    publish_torch(registries)
    workspace("init", "torch", "--gpu", "RTX 3060", "--driver", "550.120", "--python", PYTHON, "--no-install")
    old = machine(Card(name="Tesla K80", capability="3.7"), driver="470.82.01")
    refused = provision("sync", env=old, cwd=workspace.root, expect=3).stderr
    assert refused.count("error:") > 1
    assert refused.count("hint:") == refused.count("`provision lock --detect` adds this machine") == 1
