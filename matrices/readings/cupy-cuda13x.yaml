# What the wheels of cupy-cuda13x hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "14.3.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 8, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.5"}
          - {file: cupy/cuda/cufft.so, share: 2, links: libcufft.so.12}
          - {file: cupy/cuda/jitify.so, share: 2, makes_ptx: True, links: libnvrtc.so.13}
          - {file: cupy/cuda/thrust.so, share: 16, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.5"}
          - {file: cupy/random/_generator_api.so, share: 4, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.5"}
          - {file: cupy_backends/cuda/libs/_cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 1, links: libnccl.so.2}
      - version: "14.2.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 9, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/cuda/cufft.so, share: 2, links: libcufft.so.12}
          - {file: cupy/cuda/jitify.so, share: 2, links: libnvrtc.so.13}
          - {file: cupy/cuda/thrust.so, share: 12, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.13}
          - {file: cupy_backends/cuda/libs/curand.so, share: 1, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 5, links: libcusolver.so.12}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 5, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 1, links: libnccl.so.2}
          - {file: cupyx/_cusolver.so, share: 2, links: libcusolver.so.12}
      - version: "14.1.1"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 8, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/cuda/cufft.so, share: 2, links: libcufft.so.12}
          - {file: cupy/cuda/jitify.so, share: 2, links: libnvrtc.so.13}
          - {file: cupy/cuda/thrust.so, share: 12, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.13}
          - {file: cupy_backends/cuda/libs/curand.so, share: 1, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 5, links: libcusolver.so.12}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 7, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 1, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 2, links: libcusolver.so.12}
      - version: "14.1.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 8, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/cuda/cufft.so, share: 2, links: libcufft.so.12}
          - {file: cupy/cuda/jitify.so, share: 2, links: libnvrtc.so.13}
          - {file: cupy/cuda/thrust.so, share: 12, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.13}
          - {file: cupy_backends/cuda/libs/curand.so, share: 1, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 5, links: libcusolver.so.12}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 7, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 1, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 2, links: libcusolver.so.12}
      - version: "14.0.1"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 8, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy/cuda/cufft.so, share: 2, links: libcufft.so.12}
          - {file: cupy/cuda/jitify.so, share: 2, links: libnvrtc.so.13}
          - {file: cupy/cuda/thrust.so, share: 12, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.13}
          - {file: cupy_backends/cuda/libs/curand.so, share: 1, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 5, links: libcusolver.so.12}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 7, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 1, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 2, links: libcusolver.so.12}
      - version: "14.0.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 8, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy/cuda/cufft.so, share: 2, links: libcufft.so.12}
          - {file: cupy/cuda/jitify.so, share: 2, links: libnvrtc.so.13}
          - {file: cupy/cuda/thrust.so, share: 12, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.13}
          - {file: cupy_backends/cuda/libs/curand.so, share: 1, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 5, links: libcusolver.so.12}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 7, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 1, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 2, links: libcusolver.so.12}
      - version: "13.6.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 13, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy/cuda/cufft.so, share: 2, links: libcufft.so.12}
          - {file: cupy/cuda/jitify.so, share: 2, links: libnvrtc.so.13}
          - {file: cupy/cuda/thrust.so, share: 13, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.13}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 4, links: libcusolver.so.12}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 6, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 1, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 2, links: libcusolver.so.12}
  - platform: linux-aarch64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "14.2.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 9, sass: "7.5 8.0 8.6 8.7 8.9 9.0 10.0f 11.0 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/cuda/cufft.so, share: 2, links: libcufft.so.12}
          - {file: cupy/cuda/jitify.so, share: 2, links: libnvrtc.so.13}
          - {file: cupy/cuda/thrust.so, share: 13, sass: "7.5 8.0 8.6 8.7 8.9 9.0 10.0f 11.0 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "7.5 8.0 8.6 8.7 8.9 9.0 10.0f 11.0 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 3, links: libcublas.so.13}
          - {file: cupy_backends/cuda/libs/curand.so, share: 1, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 5, links: libcusolver.so.12}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 5, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 1, links: libnccl.so.2}
          - {file: cupyx/_cusolver.so, share: 2, links: libcusolver.so.12}
  - platform: win-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "14.2.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.pyd, share: 25, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/cuda/thrust.pyd, share: 35, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: cupy/random/_generator_api.pyd, share: 9, sass: "7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
