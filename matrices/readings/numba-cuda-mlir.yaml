# What the wheels of numba-cuda-mlir hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.6.1"
        modules: numba_cuda_mlir
