import os
import shutil
import subprocess
import sys

import pytest

from tests.support.registries import PYTHON
from tests.support.torch_releases import publish_torch


@pytest.fixture
def app(workspace, registries):
    registries.wheel("app", "1.0")
    registries.wheel("other", "1.0")
    return workspace.installed("app")


def test_init_installs_verifies_and_keeps_its_folder_out_of_git(workspace, registries):
    registries.wheel("app", "1.0")
    result = workspace("init", "app", "--python", PYTHON, "--json")
    assert (result.json["status"], workspace.origin("app")) == ("checked-without-gpu", "pip 1.0")
    assert (workspace.root / ".provision" / ".gitignore").read_text() == "*\n"


def test_with_nothing_to_do_neither_sync_nor_init_nor_check_uses_the_network(app, registries):
    registries.requests.clear()
    assert app("sync", "--json").json["status"] == "unchanged"
    app("lock", "--check")
    app("init")
    assert registries.requests == []


def test_what_the_lock_no_longer_holds_is_removed(app):
    app("add", "other")
    assert app.origin("other") == "pip 1.0"
    app("remove", "app")
    assert (app.origin("app"), app.origin("other")) == (None, "pip 1.0")


def test_removing_one_of_two_packages_that_share_a_file_keeps_the_file(workspace, registries):
    for name in ("one", "two"):
        registries.wheel(name, "1.0", files={"shared.py": "origin = 'both'"})
    workspace.installed("one", "two")("remove", "one")
    assert workspace.origin("shared") == "both"


def test_damage_is_mended_unasked_where_it_shows_and_by_reinstall_elsewhere(app):
    (app.prefix / "bin/python").unlink()
    app("sync")
    module = app.prefix / f"lib/python{PYTHON}/site-packages/app.py"
    assert module.exists()
    module.unlink()
    module.touch()
    app("sync", "--reinstall")
    assert app.origin("app") == "pip 1.0"


def test_a_second_project_downloads_nothing_and_shares_its_files(app, registries, tmp_path):
    first, app.root = app.root, tmp_path / "second"
    shutil.copytree(first, app.root, symlinks=True)
    assert app("activate", "--json", expect=1).codes == ["environment-missing"]
    registries.requests.clear()
    app("sync")
    assert (registries.requests, app.origin("app")) == ([], "pip 1.0")


def test_offline_works_from_the_cache_and_names_what_it_lacks(app, registries, tmp_path):
    shutil.rmtree(app.prefix)
    registries.requests.clear()
    app("sync", "--offline")
    assert app.origin("app") == "pip 1.0"
    shutil.rmtree(app.prefix)
    for cache, missing in (("uv", "app"), ("conda", ".tar.bz2")):
        shutil.rmtree(tmp_path / "cache" / cache)
        [finding] = app("sync", "--offline", "--json", expect=1).json["findings"]
        assert finding["code"] == "not-cached"
        assert missing in finding["message"]
    assert registries.requests == []


def test_an_sdist_is_built_after_a_word_to_the_user(workspace, registries):
    registries.sdist("old", "1.0")
    workspace.lock("old")
    assert "runs these packages' own code: old 1.0" in workspace("sync").stderr
    assert workspace.origin("old") == "pip 1.0"


def test_a_failed_build_is_named_and_changes_nothing(app, registries):
    registries.sdist("broken", "1.0", fails=True)
    before = app.files()
    result = app("add", "other", "broken", "--json", expect=1)
    assert (result.codes, result.json["packages"]) == (["install-failed"], ["broken"])
    assert "no connection.h" in result.json["findings"][0]["message"]
    assert app.files() == before
    assert app("sync", "--json").json["status"] == "unchanged"


def test_a_stale_lock_is_refused_by_sync_and_by_check(app):
    manifest = app.root / "provision.yaml"
    manifest.write_text(manifest.read_text().replace("- app", "- app\n  - other"))
    assert app("lock", "--check", "--json", expect=1).codes == ["lock-stale"]
    assert app("sync", "--json", expect=1).codes == ["lock-stale"]
    app("lock")
    assert app("verify", "--json", expect=1).codes == ["environment-stale"]


@pytest.mark.parametrize("kind", ["folder", "link"])
def test_a_folder_that_is_not_ours_is_never_deleted(workspace, registries, tmp_path, kind):
    registries.wheel("app", "1.0")
    workspace.lock("app")
    theirs = workspace.prefix if kind == "folder" else tmp_path / "theirs"
    theirs.mkdir()
    (theirs / "thesis.tex").write_text("years of work")
    if kind == "link":
        workspace.prefix.symlink_to(theirs)
    assert workspace("sync", "--json", expect=1).codes == ["foreign-folder"]
    assert (theirs / "thesis.tex").read_text() == "years of work"


def test_activation_puts_the_environments_cuda_before_the_systems(workspace, registries, monkeypatch):
    publish_torch(registries)
    hook = {"etc/conda/activate.d/maps.sh": 'export MAPS_DATA="$CONDA_PREFIX/share/it\'s here"\n'}
    registries.conda("maps", "1.0", files=hook)
    workspace("init", "torch", "--gpu", "RTX 3060", "--driver", "550.120", "--python", PYTHON, "--no-install")
    workspace("add", "--conda", "maps")
    monkeypatch.setenv("LD_LIBRARY_PATH", "/usr/local/cuda/lib64:")
    code = workspace("activate", "--shell", "bash").stdout
    script = f'{code}\n{code}\nprintf "%s\\n" "$LD_LIBRARY_PATH" "$MAPS_DATA" "$(command -v python)"'
    libraries, data, python = subprocess.check_output(["bash", "-c", script], text=True).splitlines()
    assert libraries == f"{workspace.prefix}/cuda/lib:/usr/local/cuda/lib64"
    assert (workspace.prefix / "cuda/lib/libcudnn.so.9").is_file()
    assert (data, python) == (f"{workspace.prefix}/share/it's here", f"{workspace.prefix}/bin/python")


def test_exported_requirements_install_with_their_hashes_checked(app, registries, tmp_path):
    app("export", "requirements", "-o", tmp_path / "requirements.txt")
    assert f"app==1.0 --hash=sha256:{app.locked.pip[0].sha256}" in (tmp_path / "requirements.txt").read_text()
    command = [sys.executable, "-m", "pip", "install", "-q", "-r", "requirements.txt", "--target", "site"]
    subprocess.run(command, cwd=tmp_path, check=True, env=os.environ)
    assert (tmp_path / "site" / "app.py").exists()


def test_the_exported_environment_pins_every_build(app):
    text = app("export", "environment").stdout
    assert f"- python={PYTHON}.50=0\n" in text
    assert f"  - {app.locked.pip[0].requirement}\n" in text
