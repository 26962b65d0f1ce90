# What the wheels of flashinfer-python hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.7.8.post1"
        modules: _flashinfer_filelock b12x build_backend build_utils flashinfer
        parts:
          - {file: flashinfer/moe_ep/kernels/flashinfer/sm120_nvfp4_split/moe_sm120_nvfp4_split/transport/gin_runtime/gin_host.so, share: 0, glibc: "2.34", links: libcudart.so.13}
      - version: "0.7.6.post1"
        modules: _flashinfer_filelock b12x build_backend build_utils flashinfer
      - version: "0.7.2"
        modules: b12x build_backend build_utils flashinfer
      - version: "0.6.6"
        modules: build_backend build_utils flashinfer
