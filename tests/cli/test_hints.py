"""A hint, pasted, does the right thing."""

import random
import re
import shlex

import pytest

from tests.support.registries import PYTHON
from tests.support.torch_releases import publish_torch

FRAMEWORKS = (
    *("torch", "torch==1.4.0", "pytorch==1.13.1", "torch<1.10", "torch==1.7.1+cu101", "torch==2.16.0"),
    *("torch==1.9.0 torchvision==0.9.1", "torch==2.3.1 torchaudio==2.3.1", "torchvision==0.8.2"),
    *("torch==1.12.1 torchvision torchaudio", "torch==2.0.1 xformers", "torch[opt-einsum]==2.2.2"),
    *("torch==1.13.1 flash-attn", "torch==2.2.2+cu121 onnxruntime-gpu==1.18.0", "torch==1.4.0+cpu"),
    *("tensorflow-gpu==1.15.0 keras==2.2.4", "tensorflow==2.8.0 protobuf==4.25.0", "keras==2.1.6"),
    *(
        "tensorflow==2.3.0 keras==2.3.1",
        "jax[cuda12]==0.4.20 jaxlib==0.4.1",
        "torch==2.1.2 tensorflow==2.20.0",
    ),
)
OTHERS = ("einops", "numpy>=2", "requests[socks]>=2,<3", "pywin32; sys_platform == 'win32'")
OPTIONS = {
    "--driver": ("470.256.02", "535.183.01", "580.95.05"),
    "--cuda": ("10.2", "cu118", "12", "13.0"),
    "--python": ("3.6", "3.11", ">=3.13"),
    "--as-of": ("2020-06-01", "2024-01-01"),
    "--source": ("pypi", "pypi,conda-forge", "conda-forge", "pypi,pytorch"),
    "--os": ("windows", "wsl"),
}


def commands_in(result):
    lines = result.json["findings"][0]["hint"].splitlines()
    return [
        shlex.split(found[1]) for line in lines if (found := re.search(r"(?::|then) provision (.*)", line))
    ]


def value_of(flag, words):
    return words[words.index(flag) + 1] if flag in words else None


@pytest.mark.parametrize("seed", range(2))
def test_a_hinted_command_is_accepted_and_keeps_the_rest(workspace, seed):
    chance, tried = random.Random(seed), 0
    while tried < 30:
        others = chance.sample(OTHERS, chance.randint(0, 3))
        words = ["resolve", *chance.choice(FRAMEWORKS).split(), *others, "--json"]
        words += ["--gpu", chance.choice(["K80", "GTX 1080", "T4", "RTX 3090", "H100", "RTX 5090"])]
        for flag in chance.sample(list(OPTIONS), chance.randint(0, 3)):
            words += [flag, chance.choice(OPTIONS[flag])]
        refusal = workspace(*words, expect=None)
        assert refusal.code in (0, 3), words
        for hinted in commands_in(refusal) if refusal.code else ():
            tried += 1
            assert "channel-needed" not in workspace(*hinted).codes, (words, hinted)
            assert set(others) - {"numpy>=2"} <= set(hinted), (words, hinted)
            for flag in ("--gpu", "--driver", "--os"):
                assert value_of(flag, hinted) == value_of(flag, words)
            for part in ("vision", "audio", "xformers", "keras", "flash", "onnx", "numpy", "[opt-einsum]"):
                assert (part in " ".join(hinted)) == (part in " ".join(words)), (words, hinted)


def test_the_hint_of_init_is_the_whole_command_and_locks(workspace, registries):
    publish_torch(registries)
    registries.wheel("app", "1.0")
    options = ["--gpu", "RTX 3060", "--driver=550.120", "--python", PYTHON, "--no-install", "--json"]
    [hinted] = commands_in(workspace("init", "torch==2.11.0", "app>=1", *options, "--source=pypi", expect=3))[
        -1:
    ]
    assert hinted == ["init", "torch==2.10.0", "app>=1", *options, "--source=pypi"]
    workspace(*hinted)
    [*_, hinted] = commands_in(workspace("add", "torch==2.11.0", "--no-install", "--json", expect=3))
    assert hinted == ["add", "torch==2.10.0", "--no-install", "--json"]


@pytest.mark.parametrize(
    ("file", "text", "place"),
    [
        ("requirements.txt", "einops\ntorch==1.13.1\n", "requirements.txt, line 2"),
        ("provision.yaml", "packages: [torch]\nconstraints: [torch==1.13.1]\n", "provision.yaml"),
    ],
)
def test_a_pin_from_a_file_is_to_be_changed_there(workspace, file, text, place):
    workspace.root.mkdir()
    (workspace.root / file).write_text(text)
    hint = workspace("init", "--gpu", "H100", "--no-install", "--json", expect=3).json["findings"][0]["hint"]
    assert hint.endswith(f"in {place}, change `torch==1.13.1` to `torch==2.1.0`")
    assert "provision init" not in hint
    (workspace.root / file).write_text(text.replace("1.13.1", "2.1.0"))
    workspace("resolve", "--gpu", "H100")


def test_an_option_that_the_command_lacks_is_to_be_changed_in_the_manifest(workspace):
    workspace.root.mkdir()
    hosts = "hosts: [{os: linux, arch: x86_64, gpus: [{name: H100}]}]"
    (workspace.root / "provision.yaml").write_text(f"cuda: '10.2'\n{hosts}\n")
    assert (
        'in provision.yaml, set `cuda: "12.4"`'
        in workspace("add", "torch==2.5.1", "--source=pypi", expect=3).stderr
    )


def test_an_option_that_contradicts_the_hint_is_dropped(workspace):
    refusal = workspace("resolve", "jax", "--gpu", "GTX 580", "--cuda", "12", "--json", expect=3)
    assert commands_in(refusal) == [["resolve", "jax", "--gpu", "GTX 580", "--json", "--cpu"]]


def test_a_command_with_a_secret_is_not_repeated(workspace):
    own = "own @ https://me:hunter2@wheels.invalid/own-1-py3-none-any.whl"
    told = workspace("resolve", "torch==1.13.1", own, "--gpu", "H100", expect=3).stderr
    assert "hunter2" not in told
    assert "in the same command, ask for `torch==2.1.0`" in told


def test_a_companion_that_only_another_source_has_is_told_so(workspace):
    words = ("torch==2.3.1", "torchaudio", "--cuda", "11.8", "--gpu", "4090", "--source", "pypi,conda-forge")
    refusal = workspace("resolve", *words, "--json", expect=3)
    assert value_of("--source", commands_in(refusal)[0]) == "pypi,pytorch,conda-forge"


def test_no_release_is_named_whose_companion_lacks_the_python(workspace):
    words = ("torch==1.7.1", "torchvision", "--python", "3.11", "--gpu", "3090", "--source", "pypi")
    for hinted in commands_in(workspace("resolve", *words, "--json", expect=3)):
        assert not ("torch==1.13.0" in hinted and value_of("--python", hinted) == "3.11")
