# Packages that leave the GPU unused as they are usually named. For a GPU host, naming one gives the finding
# `gpu-extra-available`. Of a package's rows, the first that fits the stack and the hosts is offered.
#
# severity   info where people often mean it for the CPU
# lacks      what to say of it, where "does not use the GPU" is not exact
# instead, beside   the requirement that uses the GPU, in the package's place or in addition
# unless     further names, or [extras], that show that the GPU variant was asked for; `*` is a wildcard
# versions   the package's releases for which the row holds
# cuda, gpu, glibc, platforms, released   the CUDA, compute capabilities, glibc, conda platforms and first day of that variant
# advice     the hint where no row fits
sources:
  - &metadata "documented, PyPI's metadata and file listing; the range of GPUs is that of its CUDA"
  - &recalled-gpus "recalled, the GPUs that its README names; the rest is from PyPI's metadata and file listing"

variants:
  - {package: numba, severity: info, lacks: cannot use the GPU without NVIDIA's compiler libraries, beside: numba-cuda, unless: numba-cuda-* cuda-nvcc* cudatoolkit, released: 2025-08-15, evidence: *metadata}
  - {package: onnxruntime, instead: onnxruntime-gpu, platforms: linux-64 win-64, evidence: *metadata}
  # Named too, onnxruntime-gpu is matched to the stack's CUDA, and brings NVIDIA's libraries.
  - beside: onnxruntime-gpu
    platforms: linux-64 win-64
    evidence: *metadata
    rows:
      - {package: onnxruntime-genai, instead: onnxruntime-genai-cuda, cuda: "==13.*", released: 2026-10-14}
      - {package: fastembed, instead: fastembed-gpu, cuda: ">=12", released: 2024-08-16}
      - {package: rembg, versions: ">=2.0.86", unless: "[gpu]", cuda: ">=12", released: 2026-10-21, advice: "its extra for the GPU is `rembg[gpu]`"}
      - {package: audio-separator, lacks: runs its ONNX models on the CPU, versions: ">=0.47.1", unless: "[gpu]", cuda: ">=12", released: 2026-10-19, advice: "its extra for the GPU is `audio-separator[gpu]`"}
  - {package: faiss-cpu, severity: info, instead: faiss-gpu, unless: faiss-gpu-*, cuda: ">=12.6,<13", gpu: ">=7.0", platforms: linux-64, released: 2026-06-13, advice: "faiss-gpu is for Linux x86-64, CUDA 12 and sm_70 or later", evidence: "measured, the kernels and METADATA of the faiss-gpu 1.15.1 wheel"}
  - package: xgboost-cpu
    severity: info
    evidence: *metadata
    rows:
      - {instead: xgboost, cuda: "==13.*", released: 2026-08-04}
      - {instead: xgboost-cu12, cuda: "==12.*", gpu: ">=7.5", platforms: linux-64 linux-aarch64, released: 2025-09-26, unless: xgboost-cu*}
  - package: spconv
    unless: spconv-cu*
    platforms: linux-64 win-64
    advice: its GPU builds, such as spconv-cu126, end with CUDA 12
    evidence: *metadata
    rows:
      - {instead: spconv-cu126, cuda: "==12.*", released: 2024-12-10}
      - {instead: spconv-cu118, cuda: "==11.*", gpu: "<10", released: 2022-10-26}
  - severity: info
    beside: cupy
    unless: "cupy-* [cuda*]"
    evidence: "inferred, its cuda extras only add CuPy, and end at CUDA 12"
    rows:
      - {package: spacy}
      - {package: thinc}
  - {package: polars, severity: info, instead: "polars[gpu]", versions: ">=2.2", unless: cudf-polars-*, cuda: "==12.*", gpu: ">=7.0", platforms: linux-64 linux-aarch64, released: 2026-11-24, advice: its GPU engine is cudf-polars, evidence: *recalled-gpus}
  - package: openmm
    lacks: has no CUDA platform, and reaches the GPU only through OpenCL
    unless: openmm-cuda-*
    evidence: *metadata
    rows:
      - {instead: "openmm[cuda13]", versions: ">=8.6.1", glibc: ">=2.34", cuda: "==13.*", released: 2026-09-24}
      - {instead: "openmm[cuda12]", versions: ">=8.2", cuda: "==12.*", released: 2024-10-29}
  - package: qiskit-aer
    gpu: ">=7.0"
    platforms: linux-64
    advice: its GPU builds are for Linux x86-64, with CUDA 11 or 12
    evidence: *recalled-gpus
    rows:
      - {instead: qiskit-aer-gpu, cuda: "==12.*", released: 2024-09-13}
      - {instead: qiskit-aer-gpu-cu11, cuda: "==11.*", released: 2023-07-12}
  - severity: info
    lacks: simulates on the CPU
    beside: pennylane-lightning-gpu
    cuda: "==12.*"
    gpu: ">=7.0"
    platforms: linux-64 linux-aarch64
    released: 2025-10-15
    evidence: *recalled-gpus
    rows:
      - {package: pennylane}
      - {package: pennylane-lightning, unless: "[gpu]"}
  - {package: open3d-cpu, severity: info, instead: open3d, platforms: linux-64, evidence: *metadata}
  - {package: mmcv-lite, severity: info, lacks: has none of mmcv's compiled operations, advice: "`mmcv` has them, and is compiled here", evidence: "documented, open-mmlab/mmcv README.md"}

  # No requirement on PyPI gives a GPU build of these that works by itself.
  - package: paddlepaddle
    unless: paddlepaddle-gpu
    advice: paddlepaddle-gpu ends at 2.6.2 on PyPI; for a later one, name Paddle's index for your CUDA under `indexes` in provision.yaml
    evidence: documented, PyPI's file listing and PaddlePaddle/FastDeploy issue 4414
  - package: mxnet
    unless: mxnet-cu*
    advice: its GPU builds, such as mxnet-cu117, end with CUDA 11, and need that toolkit, cuDNN and NCCL beside them
    evidence: documented, PyPI's file listing, and METADATA of mxnet-cu117 1.9.1; which libraries it needs is recalled
  - package: llama-cpp-python
    lacks: is compiled for the CPU
    advice: its maker has CUDA wheels, which locking takes if one fits and `makers` is among the sources
    evidence: documented, abetlen/llama-cpp-python README.md
  - package: dgl
    advice: for a CUDA wheel, name DGL's page for your torch and CUDA under `indexes` in provision.yaml
    evidence: recalled, DGL's install instructions; the library in PyPI's 2.1.0 wheel has 10 MB
  - package: lightgbm
    severity: info
    lacks: has no CUDA code, and reaches the GPU only through OpenCL (`device="gpu"`)
    advice: for `device="cuda"`, ask for conda-forge's build, `lightgbm=*=cuda*`, under `conda` in provision.yaml
    evidence: documented, the README in the 4.7.0 wheel, and conda-forge's listing
  - package: sherpa-onnx
    advice: for a CUDA wheel, name the project's own page under `indexes` in provision.yaml
    evidence: recalled, the project's install instructions
