"""What the binaries of a package that is in no table do to a lock."""

import os

import pytest

from tests.support.binaries import DATA, elf, fat_binary, library, pe
from tests.support.registries import PYTHON
from tests.support.torch_releases import publish_torch

LINUX = "py3-none-manylinux_2_17_x86_64"
CUDART_12, CUDART_13 = "libcudart.so.12", "libcudart.so.13"
TORCH = "libtorch.so libc10.so"
CHECK = "_ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_{}b"
UP_TO_2_9, FROM_2_10 = CHECK.format("i"), CHECK.format("j")  # the line's number became unsigned


@pytest.fixture
def publish(registries):
    registries.wheel("nvidia-cuda-runtime-cu12", "12.9.0", tag=LINUX, files={f"nvidia/rt/{CUDART_12}": ""})
    registries.wheel("nvidia-cuda-runtime", "13.0.0", tag=LINUX, files={f"nvidia/cu13/{CUDART_13}": ""})

    def publish(name, version, *requires, more=None, uploaded="2031-01-01", **binary):
        module = name.replace("-", "_")
        files = {f"{module}/__init__.py": "", f"{module}/_C.so": library(**binary), **(more or {})}
        registries.wheel(name, version, *requires, tag=LINUX, files=files, uploaded=uploaded)

    return publish


@pytest.fixture
def init(workspace):
    def init(*arguments, gpu="H100", driver="570.133.07", expect=0):
        target = ("--gpu", gpu, "--driver", driver, "--arch", "x86_64", "--python", PYTHON)
        return workspace(
            "init", *arguments, *target, "--source", "pypi", "--no-install", "--json", expect=expect
        )

    return init


def found(result, code):
    (finding,) = (each for each in result.json["findings"] if each["code"] == code)
    return finding


def warnings_of(result):
    return [each["code"] for each in result.json["findings"] if each["severity"] != "info"]


@pytest.mark.parametrize(
    ("kernels", "gpu", "code"),
    [
        ("sm_70 sm_80", "H100", "arch-too-new"),
        ("sm_80 sm_90a ptx_90a", "B200", "arch-too-new"),
        ("sm_80 sm_90 ptx_90", "T4", "arch-dropped"),
        ("sm_80 sm_90a sm_120a", "B200", "no-kernel-image"),
    ],
)
def test_a_package_with_no_code_for_the_gpu_is_refused(publish, init, workspace, kernels, gpu, code):
    publish("nearest", "1.0", kernels=kernels, links=CUDART_12)

    refusal = found(init("nearest", gpu=gpu, expect=3), code)

    assert "nearest 1.0" in refusal["message"]
    assert "--allow nearest" in refusal["hint"]
    assert workspace.files() == {}
    assert found(init("nearest", "--allow", "nearest", gpu=gpu), code)["severity"] == "warning"


@pytest.mark.parametrize(
    ("links", "gpu", "reason"),
    [
        ("libcudart.so.10.2 libcublas.so.10", "A100", "it links libcublas.so.10, and CUDA 10"),
        (f"{CUDART_12} libcudnn.so.8", "RTX 5090", "cuDNN 8 has no code beyond sm_90"),
    ],
)
def test_ptx_does_not_save_a_package_whose_libraries_predate_the_gpu(publish, init, links, gpu, reason):
    publish("nearest", "1.0", kernels="sm_70 ptx_70", links=links, isa=(6, 5))
    assert reason in found(init("nearest", gpu=gpu, expect=3), "arch-too-new")["message"]


def test_a_library_for_windows_in_the_same_wheel_is_not_judged(publish, init):
    dll = {"both/cuda.dll": pe(fat_binary("sm_70 ptx_70") * 500)}
    publish("both", "1.0", "nvidia-cuda-runtime-cu12", more=dll, kernels="sm_90", links=CUDART_12)
    assert init("both").json["findings"] == []


def test_a_sound_package_is_locked_in_silence(publish, init):
    publish(
        "nearest", "1.0", "nvidia-cuda-runtime-cu12", kernels="sm_80 sm_90", links=f"{CUDART_12} libc.so.6"
    )
    assert init("nearest").json["findings"] == []


def test_an_older_release_is_taken_for_an_older_driver(publish, init, workspace):
    publish("nearest", "1.0", kernels="sm_90", links=CUDART_12)
    publish("nearest", "2.0", kernels="sm_90", links=CUDART_13)
    publish("nearest", "3.0", kernels="sm_90", links=CUDART_13)

    note = found(init("nearest"), "package-held-back")

    assert workspace.pins == {"nearest": "1.0", "nvidia-cuda-runtime-cu12": "12.9.0"}
    assert "held at 1.0" in note["message"]
    assert "needs driver 580" in note["message"]


def test_a_pin_that_fails_is_refused_with_the_nearest_that_works(publish, init):
    publish("nearest", "1.0", kernels="sm_90", links=CUDART_12)
    publish("nearest", "2.0", kernels="sm_90", links=CUDART_13)

    hint = found(init("nearest==2.0", expect=3), "driver-too-old")["hint"]

    assert "provision init nearest==1.0 " in hint
    init("nearest==1.0")


def test_the_toolkit_of_statically_linked_code_is_told_from_its_format(publish, init):
    publish("trees", "1.0", kernels="sm_80 sm_90", isa=(9, 0))

    finding = found(init("trees"), "driver-too-old")

    assert finding["severity"] == "warning"  # it loads without CUDA, so the GPU is optional
    assert "will not use the GPU" in finding["message"]


@pytest.mark.parametrize(
    ("driver", "expect", "code"), [("570.133.07", 0, "ptx-only"), ("535.104", 3, "driver-too-old")]
)
def test_ptx_needs_the_driver_of_its_own_toolkit(publish, init, driver, expect, code):
    publish("nearest", "1.0", kernels="sm_80 ptx_80", links=CUDART_12, isa=(8, 7))
    assert warnings_of(init("nearest", driver=driver, expect=expect)) == [code]


def test_one_part_without_code_is_named_and_one_for_later_cards_is_not(publish, init):
    parts = {"nearest/old.so": library("sm_80"), "nearest/blackwell.so": library("sm_100a")}
    publish("nearest", "1.0", kernels="sm_80 sm_90", links=CUDART_12, more=parts)

    result = init("nearest")

    assert warnings_of(result) == ["arch-too-new"]
    assert "old.so will not work" in found(result, "arch-too-new")["message"]


def test_one_variant_that_passes_is_enough(publish, init, workspace):
    variants = {"bits/lib130.so": library("sm_90", CUDART_13), "bits/lib128.so": library("sm_90", CUDART_12)}
    publish("bits", "1.0", more={**variants, "bits/rocm.so": library(links="libamdhip64.so.6", size=10**5)})

    assert warnings_of(init("bits")) == []
    assert "nvidia-cuda-runtime-cu12" in workspace.pins


def test_a_library_that_is_opened_by_name_is_added_for_a_dependency(publish, init, registries, workspace):
    registries.wheel("nvidia-cublas-cu12", "12.9.1", tag=LINUX, files={"nvidia/blas/libcublas.so.12": ""})
    registries.wheel("speech", "1.0", "engine")
    publish("engine", "4.0", kernels="sm_90", opens="libcublas.so.12 libnccl.so.2")

    assert "engine gets nvidia-cublas-cu12" in found(init("speech"), "library-added")["message"]

    assert set(workspace.pins) == {"speech", "engine", "nvidia-cublas-cu12"}
    assert "engine" in workspace("why", "nvidia-cublas-cu12").stdout
    before = workspace.files()
    workspace("lock")
    assert workspace.files() == before


def test_nothing_is_added_for_the_cpu(publish, workspace):
    publish("engine", "4.0", kernels="sm_90", opens="libcublas.so.12")
    assert warnings_of(workspace.lock("engine")) == []
    assert set(workspace.pins) == {"engine"}


def test_ffmpeg_is_held_to_the_majors_that_a_package_has_variants_for(publish, init, registries, workspace):
    for major in (6, 7, 8):
        registries.conda("ffmpeg", f"{major}.1")
    variants = {f"clips/core{n}.so": library(links=f"libavutil.so.{52 + n}", size=10**5) for n in (6, 7)}
    publish("clips", "1.0", more=variants)
    workspace.write({"environment.yml": "dependencies:\n- ffmpeg\n- pip:\n  - clips\n"})

    init()

    assert {each.name: each.version for each in workspace.locked.conda}["ffmpeg"] == "7.1"


def test_a_library_that_only_the_system_can_bring_is_named(publish, init):
    publish("camera", "1.0", links="libGL.so.1")
    assert "libgl1" in found(init("camera"), "system-library-needed")["hint"]


def test_a_library_of_another_wheel_counts(publish, init):
    publish("frames", "1.0", "core", links="libcore.so")
    publish("core", "1.0", more={"core/lib/libcore.so": library()})
    assert warnings_of(init("frames")) == []


def test_torch_steps_back_to_the_release_that_defines_an_extensions_symbols(
    publish, init, registries, workspace
):
    publish_torch(registries)
    publish("ops", "1.0", links=TORCH, takes=[UP_TO_2_9])

    note = found(init("torch<2.11", "ops"), "framework-held")

    assert workspace.pins["torch"] == "2.9.1"
    assert "needs symbols of torch" in note["message"]


def test_an_extension_steps_back_to_the_pinned_torch(publish, init, registries, workspace):
    publish_torch(registries)
    publish("ops", "1.0", links=TORCH, takes=[UP_TO_2_9])
    publish("ops", "2.0", links=TORCH, takes=[FROM_2_10])

    init("torch==2.9.1", "ops")

    assert workspace.pins["ops"] == "1.0"


def test_two_pins_that_do_not_load_together_are_refused(publish, init, registries):
    publish_torch(registries)
    publish("ops", "1.0", links=TORCH, takes=[UP_TO_2_9])

    hint = found(init("torch==2.10.0", "ops==1.0", expect=3), "extension-abi-mismatch")["hint"]

    assert "provision init torch==2.9.1 ops==1.0 " in hint


def test_an_extension_is_not_paired_with_a_torch_that_came_after_it(publish, init, registries, workspace):
    publish_torch(registries)
    publish(
        "ops", "1.0", links=TORCH, takes=["_ZN3c1019UndefinedTensorImpl10_singletonE"], uploaded="2025-11-01"
    )
    publish("stable", "1.0", links=TORCH, takes=["aoti_torch_get_dim"], uploaded="2025-11-01")

    init("torch<2.11", "stable")
    assert workspace.pins["torch"] == "2.10.0"
    init("ops")
    assert workspace.pins["torch"] == "2.9.1"


def test_an_extension_for_another_cuda_than_torchs_is_refused(publish, init, registries):
    publish_torch(registries)
    publish("ops", "1.0", kernels="sm_90", links=f"{TORCH} {CUDART_13}", takes=[FROM_2_10])
    refusal = found(init("torch==2.10.0", "ops", driver="580.95.05", expect=3), "cuda-mismatch")
    assert "built for CUDA 13" in refusal["message"]


def test_an_extension_that_declares_no_torch_gets_one(publish, init, registries, workspace):
    publish_torch(registries)
    publish("ops", "1.0", links=TORCH, takes=[FROM_2_10])
    assert [build["version"] for build in init("ops").json["builds"]] == ["2.10.0"]


def test_a_refusal_names_what_is_wrong_beside_the_torch_that_was_added(publish, init, registries):
    publish_torch(registries)
    publish(
        "ext", "1.0", kernels="sm_90", links=f"{TORCH} libtorch_cuda.so libcudart.so.10.2", takes=[FROM_2_10]
    )
    assert "will not load beside torch" in init("ext", expect=3).json["findings"][0]["message"]


def test_a_plugin_for_a_second_framework_does_not_bring_it(publish, init, registries, workspace):
    publish_torch(registries)
    plugins = {"ext/for_tf.so": library(links="libtensorflow_framework.so.2", size=90_000)}
    publish("ext", "1.0", more=plugins, links=TORCH)
    init("ext", "torch")
    assert "tensorflow" not in workspace.pins


def test_a_search_that_runs_out_offers_to_go_further_back(publish, init, workspace, monkeypatch):
    monkeypatch.setattr("provisioner.solve.binaries.remedies._COST_OF_A_READING", 70)
    for version in range(1, 5):
        kernels = "sm_70" if version == 1 else "sm_80"
        publish("nearest", f"{version}.0", "nvidia-cuda-runtime-cu12", kernels=kernels, links=CUDART_12)
    assert "'nearest<3.0'" in found(init("nearest", gpu="V100", expect=3), "arch-dropped")["hint"]
    init("nearest<3.0", gpu="V100")
    assert workspace.pins["nearest"] == "1.0"


@pytest.fixture
def runtimes(registries):
    for name, binary in (("runtime", library()), ("runtime-gpu", library("sm_90"))):
        files = {"runtime/__init__.py": "", "runtime/api.py": "", "runtime/_C.so": binary}
        registries.wheel(name, "1.0", tag=LINUX, files=files)
    registries.wheel("embed", "1.0", "runtime")


def test_a_cpu_build_that_would_overwrite_the_gpu_build_is_left_out(runtimes, init, workspace):
    assert found(init("embed", "runtime-gpu"), "packages-overlap")["severity"] == "info"
    assert set(workspace.pins) == {"embed", "runtime-gpu"}


def test_naming_both_builds_is_refused(runtimes, init):
    assert "leave runtime out" in found(init("runtime", "runtime-gpu", expect=3), "packages-overlap")["hint"]


def test_packages_that_write_the_same_files_are_named_and_the_hint_parts_them(registries, workspace):
    for name in ("tokens", "py-tokens"):
        registries.wheel(name, "1.0", files={"tokens/__init__.py": name, "tokens/errors.py": name})
    registries.wheel("app", "1.0", "tokens", "py-tokens")

    override = found(workspace.lock("app"), "packages-overlap")["hint"].split("`")[1]

    workspace.append("provision.yaml", f"overrides: ['{override}']\n")
    assert warnings_of(workspace("lock", "--json")) == []
    assert len(workspace.pins) == 2


def test_a_namespace_and_stray_tests_are_no_overlap(registries, workspace):
    for name in ("one", "two"):
        files = {"space/__init__.py": name, f"space/{name}/__init__.py": "", "tests/conftest.py": name}
        registries.wheel(name, "1.0", files=files)
    assert warnings_of(workspace.lock("one", "two")) == []


def test_a_conda_package_steps_back_to_a_release_with_code_for_the_gpu(init, registries, workspace):
    registries.conda("cuda-version", "12.8")
    for version, kernels in (("1.0", "sm_70 sm_80"), ("2.0", "sm_80 sm_90")):
        registries.conda(
            "libsearch", version, "cuda-version", files={"lib/libsearch.so": library(kernels, CUDART_12)}
        )
    workspace.write({"environment.yml": "dependencies: [libsearch]\n"})

    init(gpu="V100")

    assert {each.name: each.version for each in workspace.locked.conda}["libsearch"] == "1.0"


def test_only_the_listing_and_the_libraries_are_fetched_and_only_once(publish, init, registries, workspace):
    publish("model", "1.0", kernels="sm_90", more={"model/weights.bin": os.urandom(4 * 10**6)})

    init("model")
    assert sum(size for path, size in registries.parts if "model" in path) < 10**6

    registries.parts.clear()
    workspace("lock", "--upgrade")
    assert sum(size for _, size in registries.parts) < 10**5


def test_a_wheel_that_had_to_be_fetched_whole_is_not_fetched_again_by_sync(registries, workspace):
    registries.sends_ranges = False
    registries.wheel("app", "1.0")
    workspace.lock("app")
    registries.requests.clear()

    workspace("sync")

    assert workspace.origin("app") == "pip 1.0"
    assert not [path for path in registries.downloads() if path.endswith(".whl")]


def test_a_twin_for_another_cuda_is_not_judged(publish, init, registries):
    registries.wheel("transport", "1.0", "transport-cu12", "transport-cu13")
    publish("transport-cu12", "1.0", kernels="sm_90", links=CUDART_12)
    publish("transport-cu13", "1.0", kernels="sm_90", links=CUDART_13)

    result = init("transport")

    assert warnings_of(result) == []
    assert result.json["min_driver"].startswith("525")


def test_a_name_for_a_newer_cuda_is_refused_before_it_is_fetched(publish, init, registries):
    publish("frames-cu12", "1.0", kernels="sm_90", links=CUDART_12)
    publish("frames-cu13", "1.0", kernels="sm_90", links=CUDART_13)

    assert "provision init frames-cu12 " in found(init("frames-cu13", expect=3), "driver-too-old")["hint"]
    assert registries.parts == []


def test_an_added_library_goes_to_the_group_that_needs_it(publish, init, registries, workspace):
    publish_torch(registries)
    publish("engine", "1.0", kernels="sm_90", links=CUDART_12)
    project = (
        '[project]\nname = "app"\ndependencies = ["torch<2.11"]\n[dependency-groups]\ndev = ["engine"]\n'
    )
    workspace.write({"pyproject.toml": project})

    init()

    assert {each.name: each.groups for each in workspace.locked.pip}["nvidia-cuda-runtime-cu12"] == ("dev",)


def test_a_package_that_pins_a_torch_beyond_the_driver_is_told_so(init, registries):
    publish_torch(registries)
    registries.wheel("torch", "2.11.0")
    registries.wheel("server", "2.0", "torch==2.11.0")

    refusal = found(init("server==2.0", expect=3), "driver-too-old")

    assert "server 2.0 needs torch==2.11.0" in refusal["message"]


def test_a_well_known_pin_is_judged_from_the_matrices(init, registries, workspace):
    registries.wheel("faiss-gpu-cu12", "1.14.1.post1", tag=LINUX)
    pin, target = "faiss-gpu-cu12==1.14.1.post1", ("--gpu", "H100", "--arch", "x86_64", "--json")

    assert "sm_80" in found(workspace("resolve", pin, *target), "arch-too-new")["message"]
    assert "sm_80" in found(init(pin, expect=3), "arch-too-new")["message"]


def test_an_optional_part_is_not_worth_a_release_that_fails_too_or_has_no_gpu_code(publish, init, workspace):
    publish("trees", "1.0")
    publish("trees", "2.0", kernels="sm_90", isa=(9, 0))
    publish("trees", "3.0", kernels="sm_90", isa=(9, 0))

    assert warnings_of(init("trees")) == ["driver-too-old"]
    assert workspace.pins == {"trees": "3.0"}


def test_a_library_of_a_conda_package_counts(publish, init, registries, workspace):
    registries.conda("openssl", "3.6", files={"lib/libcrypto.so.3": ""})
    publish("transfer", "1.0", links="libcrypto.so.3")
    workspace.write({"environment.yml": "dependencies:\n- openssl\n- pip:\n  - transfer\n"})
    assert warnings_of(init()) == []


def test_a_library_that_one_of_its_extras_brings_is_added(publish, init, workspace):
    publish("ranker", "1.0", "pool-cu12; extra == 'gpu'", "plots; extra == 'docs'", links="libpool.so")
    publish("pool-cu12", "1.0", more={"pool/libpool.so": library()})

    assert warnings_of(init("ranker")) == []
    assert set(workspace.pins) == {"ranker", "pool-cu12"}


@pytest.mark.parametrize(
    ("calls", "nvrtc"), [(["nvrtcGetPTX"], "12.2.1"), (["nvrtcGetPTX", "nvrtcGetCUBIN"], "12.9.1")]
)
def test_nvrtc_is_held_to_the_driver_where_it_makes_ptx(publish, init, registries, workspace, calls, nvrtc):
    for version in ("12.2.1", "12.9.1"):
        registries.wheel("nvidia-cuda-nvrtc-cu12", version)
    publish("dynamics", "1.0", "nvidia-cuda-nvrtc-cu12", links="libnvrtc.so.12", takes=calls)

    assert warnings_of(init("dynamics", driver="535.104")) == []
    assert workspace.pins["nvidia-cuda-nvrtc-cu12"] == nvrtc


def test_a_library_of_another_major_than_the_pinned_torchs_is_refused(publish, init, registries):
    publish_torch(registries)
    registries.wheel("nvidia-cudnn-cu12", "8.9.7")
    publish("engine", "1.0", kernels="sm_90", opens="libcudnn_ops_infer.so.8")
    publish("engine", "2.0", kernels="sm_90", opens="libcudnn_ops.so.9")

    hint = found(init("torch==2.10.0", "engine==1.0", expect=3), "cuda-library-missing")["hint"]

    assert "provision init torch==2.10.0 engine==2.0 " in hint


def test_a_target_that_only_a_statically_linked_library_has_does_not_count(publish, init):
    own, linked = fat_binary("sm_80 sm_90", bytes(5000)) * 6, fat_binary("sm_70 sm_80 sm_90") * 2
    publish("vision-cu12", "1.0", more={"vision_cu12/ops.so": elf((DATA, own + linked))})
    assert "start at sm_80" in found(init("vision-cu12", gpu="V100", expect=3), "arch-dropped")["message"]


def test_an_older_release_with_ptx_is_taken_for_a_newer_card(publish, init, workspace):
    publish("vision", "1.0", kernels="sm_80 ptx_80", links=CUDART_12)
    publish("vision", "1.1", kernels="sm_80", links=CUDART_12)

    assert warnings_of(init("vision")) == ["ptx-only"]
    assert workspace.pins["vision"] == "1.0"


def test_the_twin_for_another_cuda_is_offered(publish, init):
    publish("vision-cu12", "1.0", kernels="sm_90", links=CUDART_12)
    publish("vision-cu13", "1.0", kernels="sm_90 sm_120", links=CUDART_13)
    refusal = found(init("vision-cu12", gpu="RTX 5090", driver="580.95.05", expect=3), "arch-too-new")
    assert "provision init vision-cu13 " in refusal["hint"]


def test_a_few_kernels_in_a_library_for_the_cpu_are_optional(publish, init):
    publish("loader", "1.0", "nvidia-cuda-runtime-cu12", kernels="sm_80", links=CUDART_12, size=10**6)
    assert warnings_of(init("loader")) == ["arch-too-new"]


def test_a_plugin_gets_the_library_that_it_is_for(publish, init, registries, workspace):
    registries.wheel("nvidia-nvjpeg-cu12", "12.4.0")
    plugin = library(opens="libnvjpeg.so.12 libnvjpeg.so.13 libnccl.so.2", size=100)
    publish("codecs-cu12", "1.0", size=10**5, more={"codecs_cu12/libnvjpeg_ext.so": plugin})

    init("codecs-cu12")

    assert set(workspace.pins) == {"codecs-cu12", "nvidia-nvjpeg-cu12"}


def test_allowing_a_package_still_tells_of_each_rule(publish, init, registries):
    publish_torch(registries)
    publish(
        "ops",
        "1.0",
        "nvidia-cuda-runtime-cu12",
        kernels="sm_80",
        links=f"{TORCH} {CUDART_12}",
        takes=[UP_TO_2_9],
    )
    result = init("torch==2.10.0", "ops", "--allow", "ops")
    assert warnings_of(result) == ["arch-too-new", "extension-abi-mismatch"]


def test_a_locked_torch_stays_where_an_older_extension_fits_it(publish, init, registries, workspace):
    publish_torch(registries, "2.9.1")
    init("torch<2.11")
    publish_torch(registries, "2.10.0")
    publish("ops", "1.0", links=TORCH, takes=[UP_TO_2_9])
    publish("ops", "2.0", links=TORCH, takes=[FROM_2_10])

    init("ops")

    assert (workspace.pins["torch"], workspace.pins["ops"]) == ("2.9.1", "1.0")


def test_no_step_back_runs_a_source_packages_code(publish, init, registries):
    registries.sdist("attention", "1.0", runs="raise SystemExit('it ran')")
    publish("attention", "2.0", kernels="sm_90", links=CUDART_12)
    assert "setup code" not in init("attention", gpu="A100", expect=3).stderr


def test_headers_and_data_do_not_make_a_library_a_small_part(publish, init):
    publish("gemm", "1.0", links=CUDART_13, more={"gemm/include/all.hpp": bytes(10**6)})
    assert "580" in found(init("gemm", expect=3), "driver-too-old")["message"]


def test_a_library_for_each_release_of_torch_holds_torch_to_those(publish, init, registries, workspace):
    publish_torch(registries)
    binary = library(links=TORCH, takes=["aoti_torch_get_dim"])
    publish(
        "graphs", "1.0", more={f"graphs/libbolt_pytorch_{each}.so": binary for each in ("2.9.0", "2.9.1")}
    )

    init("torch<2.11", "graphs")

    assert workspace.pins["torch"] == "2.9.1"


def test_pure_python_steps_back_from_nvidias_wheels_for_a_newer_driver(publish, init, registries, workspace):
    registries.wheel("profiler", "12.0", "nvidia-cuda-runtime-cu12")
    registries.wheel("profiler", "13.0", "nvidia-cuda-runtime")

    assert warnings_of(init("profiler")) == []
    assert workspace.pins["profiler"] == "12.0"


def test_kernels_outside_the_largest_part_are_optional(publish, init):
    engine = {
        "transfer/engine.so": library(links="libssl.so.1.1.1k", size=30_000),
        "transfer.libs/libssl.so.1.1.1k": library(size=0),
    }
    publish("transfer", "1.0", "nvidia-cuda-runtime-cu12", kernels="sm_80", links=CUDART_12, more=engine)
    assert warnings_of(init("transfer", gpu="V100")) == ["arch-dropped"]


def test_a_part_for_another_makers_gpus_does_not_outweigh_ours(publish, init):
    hip = {"kitchen/hip/_C.so": library(links="libamdhip64.so.7", size=10**5)}
    publish("kitchen", "1.0", kernels="sm_80", links=CUDART_12, more=hip)
    assert "start at sm_80" in found(init("kitchen", gpu="V100", expect=3), "arch-dropped")["message"]


def test_a_package_steps_back_from_a_dependency_that_cannot_run(publish, init, registries, workspace):
    for major, runtime in ((12, CUDART_12), (13, CUDART_13)):
        publish(f"arrays-cuda{major}x", "1.0", kernels="sm_90", links=runtime)
        registries.wheel("cache", f"{major}.0", f"arrays-cuda{major}x")

    assert warnings_of(init("cache")) == []
    assert workspace.pins["cache"] == "12.0"


def test_no_driver_is_advised_for_a_cuda_that_has_dropped_the_card(publish, init):
    publish("frames-cu13", "1.0", kernels="sm_90", links=CUDART_13)
    assert (
        "driver"
        not in found(init("frames-cu13", gpu="V100", expect=3), "arch-dropped")["hint"].split("init")[0]
    )


def test_a_library_is_found_among_many_packages_that_are_named_like_libraries(
    publish, init, registries, workspace
):
    others = [f"libz{letter}-so" for letter in "abcdefghij"]
    for name in others:
        registries.conda(name, "1.0")
    registries.conda("z3-prover", "4.15", files={"lib/libz3.so.4.15": ""})
    publish("tiles", "1.0", links="libz3.so.4.15")
    workspace.write({"provision.yaml": f"packages: [tiles]\nconda: [z3-prover, {', '.join(others)}]\n"})
    assert warnings_of(init()) == []


@pytest.mark.parametrize(("glibc", "expect"), [(35, 0), (39, 3)])
def test_a_release_that_only_reserves_the_name_is_not_taken(registries, init, workspace, glibc, expect):
    registries.wheel("analyser", "0.1.0")
    registries.wheel("analyser", "2.60.0", tag=f"py3-none-manylinux_2_{glibc}_x86_64", size=10**7)
    result = init("analyser", expect=expect)
    assert f"2.{glibc}" in str(result.json["findings"])
    assert expect or workspace.pins["analyser"] == "2.60.0"


def test_a_library_under_its_full_version_counts(publish, init):
    publish("render", "1.0", links="libdenoise.so.2", more={"render/libdenoise.so.2.0.1": library(size=100)})
    assert warnings_of(init("render")) == []


def test_a_gpu_package_of_many_small_modules_gets_the_toolkits_libraries(publish, init, workspace):
    modules = {f"arrays/{name}.so": library() for name in "abcdefghijkl"}
    modules["arrays/dnn.so"] = library(links="libcudnn.so.9")
    publish("arrays-cuda12x", "1.0", links=CUDART_12, more=modules)
    assert warnings_of(init("arrays-cuda12x")) == []
    assert "nvidia-cuda-runtime-cu12" in workspace.pins


def test_a_library_of_nvidias_is_judged_only_where_it_stands_alone(registries, init, workspace):
    files = {"nvidia/lib/libcusparseLt.so.0": library(kernels="sm_80 sm_90")}
    registries.wheel("nvidia-cusparselt-cu12", "0.8.1", tag=LINUX, files=files)
    registries.wheel("trainer", "1.0", "nvidia-cusparselt-cu12")
    assert "arch-dropped" in init("nvidia-cusparselt-cu12", gpu="V100", expect=3).codes
    assert warnings_of(init("trainer", "nvidia-cusparselt-cu12", gpu="V100")) == []


def test_a_package_for_another_makers_devices_is_named(publish, init):
    publish("accelerate-it", "1.0", links="libamdhip64.so.7")
    assert warnings_of(init("accelerate-it")) == ["other-makers-build"]


def test_a_dependency_gets_the_libraries_that_its_binaries_do_not_show(publish, init, registries, workspace):
    registries.wheel("nvidia-cudnn-cu12", "9.10.2.21", tag=LINUX)
    provider = library(kernels="sm_90", links=CUDART_12, size=10**6)
    publish("onnxruntime-gpu", "99.0", more={"onnxruntime_gpu/libonnxruntime_providers_cuda.so": provider})
    registries.wheel("generate", "1.0", "onnxruntime-gpu")
    assert warnings_of(init("generate")) == []
    assert "nvidia-cudnn-cu12" in workspace.pins


@pytest.mark.parametrize(
    ("objects", "expect", "code"),
    [
        (["sm_80 sm_90 ptx_90"] * 2, 0, "ptx-only"),
        (["sm_80 sm_90", "sm_80 sm_90 sm_120 ptx_120"], 3, "arch-too-new"),
        (["sm_70 sm_80 sm_90 ptx_90"], 3, "arch-too-new"),  # NVIDIA's runtime beside ordinary kernels
    ],
)
def test_separately_compiled_code_needs_ptx_in_every_object(publish, init, objects, expect, code):
    publish("linked", "1.0", kernels="sm_80 sm_90", objects=objects, links=CUDART_12)
    assert found(init("linked", gpu="RTX 5090", expect=expect), code)


@pytest.mark.parametrize(("gpu", "driver"), [("A100", "550.54.15"), ("V100", "580.95.05")])
def test_a_folder_for_each_cuda_may_hold_the_same_names(registries, publish, init, workspace, gpu, driver):
    files = {"both/__init__.py": ""}
    for folder, runtime in (("cu12", CUDART_12), ("cu13", CUDART_13)):
        files[f"both/{folder}/_C.so"] = library(links="libcore.so", size=10)
        files[f"both/{folder}/lib/libcore.so"] = library(links=runtime)
    registries.wheel("both", "1.0", tag=LINUX, files=files)

    assert warnings_of(init("both", gpu=gpu, driver=driver)) == []
    assert workspace.pins == {"both": "1.0", "nvidia-cuda-runtime-cu12": "12.9.0"}


def test_a_wheel_that_needs_a_newer_glibc_than_its_name_says(publish, init, workspace):
    publish("renamed", "1.0", glibc="2.31")
    publish("renamed", "2.0", glibc="2.38")

    refusal = found(init("renamed==2.0", "--glibc", "2.35", expect=3), "glibc-too-old")
    init("renamed", "--glibc", "2.35")

    assert "needs glibc 2.38" in refusal["message"]
    assert workspace.pins == {"renamed": "1.0"}
    assert str(workspace.locked.min_glibc) == "2.31"


def test_a_release_that_the_targets_glibc_keeps_out_is_named(registries, publish, init):
    publish("fresh", "1.0")
    registries.wheel("fresh", "2.0", tag="py3-none-manylinux_2_39_x86_64")
    assert "glibc 2.39" in found(init("fresh", "--glibc", "2.35"), "package-held-back")["message"]


def test_a_search_for_an_optional_part_leaves_budget_for_what_is_needed(
    publish, init, workspace, monkeypatch
):
    monkeypatch.setattr("provisioner.solve.search.trace._BUDGET", 5)
    for version in ("1.0", "2.0", "3.0"):
        publish("decoder", version, kernels="sm_90", isa=(9, 0))
    publish("needy", "1.0", kernels="sm_90", links=CUDART_12)

    init("decoder", "needy")

    assert "nvidia-cuda-runtime-cu12" in workspace.pins


def test_what_a_later_release_was_given_goes_with_it(publish, init, registries, workspace):
    publish_torch(registries, "2.9.1", "2.10.0")
    publish("ext", "1.0", "torch", kernels="sm_90", links=TORCH, takes=[FROM_2_10])
    publish("ext", "2.0", "torch", kernels="sm_90", isa=(9, 0), links=TORCH, takes=[UP_TO_2_9])

    init("torch", "ext")

    assert (workspace.pins["ext"], workspace.pins["torch"]) == ("1.0", "2.10.0")


def test_a_step_back_to_a_release_without_gpu_code_is_a_warning(publish, init, workspace):
    publish("nearest", "1.0")
    publish("nearest", "2.0", kernels="sm_90", links=CUDART_13)
    assert "unlike 2.0" in found(init("nearest"), "cpu-build")["message"]


def test_a_release_far_smaller_than_one_that_the_solver_left_is_a_warning(publish, init, registries):
    registries.wheel("other", "1.0")
    publish("engine", "1.0")
    publish("engine", "2.0", "other>=2", more={"engine/kernels.bin": os.urandom(11 * 10**6)})
    assert "size of 2.0" in found(init("engine"), "cpu-build")["message"]


def test_the_only_kernels_are_named_even_in_a_lesser_part(publish, init):
    publish("filters", "1.0", size=1_000_000, more={"filters/gpu.so": library(kernels="sm_90")})
    assert "gpu.so will not work" in found(init("filters", gpu="T4"), "arch-dropped")["message"]


def test_copies_and_siblings_of_a_library_get_one_warning(publish, init):
    ptx = library(kernels="sm_70 ptx_70")
    more = {f"old/{name}": ptx for name in ("libold.so", "libold.so.1", "libold.so.1.2")}
    publish("old", "1.0", more=more, kernels="sm_70 ptx_70")
    assert "_C.so and libold.so.1.2 have only PTX" in found(init("old"), "ptx-only")["message"]


def test_code_that_runs_as_ptx_raises_the_locks_driver(publish, init, workspace):
    publish("old", "1.0", kernels="sm_70 ptx_70", isa=(8, 4))
    init("old")
    assert workspace.locked.min_driver.major == 550


def test_ffmpeg_that_only_a_plugin_needs_is_named(publish, init):
    publish("media", "1.0", size=200_000, more={"media/decode.so": library(links="libavcodec.so.58")})
    assert "ffmpeg 4.*" in found(init("media"), "system-library-needed")["hint"]


def test_an_older_release_that_only_warns_of_the_same_fault_is_no_remedy(publish, init):
    publish("hopper", "1.0", kernels="sm_90")
    publish("hopper", "2.0", kernels="sm_90", links=CUDART_12)
    assert "hopper 2.0" in found(init("hopper", gpu="A100", expect=3), "arch-dropped")["message"]


def test_bindings_that_are_numbered_after_their_cuda_suit_the_driver(registries, init, workspace):
    for version in ("12.9.4", "13.0.0", "13.1.0"):
        registries.wheel("cuda-bindings", version)
    registries.wheel("maths", "1.0", "cuda-bindings")

    assert found(init("cuda-bindings==13.1.0", expect=3), "driver-too-old")
    init("maths")

    assert workspace.pins["cuda-bindings"] == "12.9.4"


def test_a_floor_on_torch_is_quoted_as_the_package_states_it(init, registries):
    publish_torch(registries)
    for version in ("2.11.0", "2.12.0"):
        registries.wheel("torch", version)
    registries.wheel("server", "2.0", "torch>=2.11")

    refusal = found(init("server", expect=3), "driver-too-old")

    assert "server 2.0 needs torch>=2.11" in refusal["message"]
    assert "provision init server " in refusal["hint"]
    assert "pytorch" in refusal["hint"]


def test_objects_of_ptx_alone_count_although_their_linked_image_is_empty(publish, init):
    publish("linked", "1.0", objects=["ptx_70", "sm_70 sm_90 ptx_120"], isa=(8, 5), links=CUDART_12)
    assert (
        "PTX of CUDA 12.5" in found(init("linked", driver="550.54.15", expect=3), "driver-too-old")["message"]
    )


def test_a_renamed_library_must_be_in_some_wheel(publish, init):
    renamed = "libcurand-41a8780d.so.10"
    publish("broken", "1.0", links=renamed)
    publish("holder", "1.0", more={f"holder.libs/{renamed}": library()})
    publish("user", "1.0", "holder", links=renamed)

    assert renamed in found(init("broken", expect=3), "library-missing")["message"]
    assert init("user").json["findings"] == []


def test_a_plugins_system_library_is_no_warning(publish, init):
    more = {
        "sim/libsim.so": library(size=10**5),
        "sim/libsim_cl.so": library(links="libsim.so libOpenCL.so.1"),
    }
    publish("sim", "1.0", more=more, links="libsim.so", size=100)
    assert warnings_of(init("sim")) == []


def test_a_renamed_library_may_be_torchs_own(publish, init, registries):
    publish_torch(registries, "2.9.1")
    files = {"torch/lib/libgomp-a34b3233.so.1": library()}
    registries.wheel("torch", "2.10.0", "nvidia-cudnn-cu12==9.10.2.21", tag=LINUX, files=files)
    publish("ext", "1.0", links="libgomp-a34b3233.so.1")
    assert warnings_of(init("torch==2.10.0", "ext")) == []


def test_kernels_in_files_of_their_own_are_read(registries, init):
    registries.wheel(
        "loose", "1.0", files={"loose/__init__.py": "", "loose/gemm.fatbin": fat_binary("sm_80")}
    )
    assert "will not use the GPU" in found(init("loose"), "arch-too-new")["message"]


def test_a_copy_of_the_driver_in_a_wheel_is_named(publish, init):
    driver = "libcuda-c72f0db0.so.545.23.08"
    publish("packed", "1.0", kernels="sm_90", links=driver, more={f"packed.libs/{driver}": library()})
    assert warnings_of(init("packed")) == ["driver-in-wheel"]


def test_ptx_in_a_file_of_its_own_is_left_to_whatever_links_it(registries, init):
    files = {"frames/__init__.py": "", "frames/shim.fatbin": fat_binary("ptx_70", isa=(8, 8))}
    registries.wheel("frames", "1.0", files=files)
    assert init("frames", driver="550.54.15").json["findings"] == []
