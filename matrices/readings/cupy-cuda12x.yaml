# What the wheels of cupy-cuda12x hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "14.3.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 17, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, makes_ptx: True, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 34, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 4, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/_cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
      - version: "14.2.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 18, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 29, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 3, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/_cusolver.so, share: 1, links: libcusolver.so.11}
      - version: "14.1.1"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 16, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 29, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 4, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 1, links: libcusolver.so.11}
      - version: "14.1.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 16, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 29, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 4, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 1, links: libcusolver.so.11}
      - version: "14.0.1"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 17, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 29, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 4, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 1, links: libcusolver.so.11}
      - version: "14.0.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 17, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 29, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 2, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 4, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 1, links: libcusolver.so.11}
      - version: "13.6.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 22, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 28, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 1, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/cudnn.so, share: 2, links: libcudnn.so.8}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 4, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 0, links: libcutensor.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 1, links: libcusolver.so.11}
      - version: "13.5.1"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 22, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 28, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 1, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/cudnn.so, share: 2, links: libcudnn.so.8}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 4, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 0, links: libcutensor.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 1, links: libcusolver.so.11}
      - version: "13.4.1"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 21, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "10.0", cubin: "1.7", ptx_isa: "8.7"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 27, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "10.0", cubin: "1.7", ptx_isa: "8.7"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "10.0", cubin: "1.7", ptx_isa: "8.7"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 1, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/cudnn.so, share: 2, links: libcudnn.so.8}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 4, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 0, links: libcutensor.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 1, links: libcusolver.so.11}
      - version: "13.4.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 21, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "10.0", cubin: "1.7", ptx_isa: "8.7"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 27, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "10.0", cubin: "1.7", ptx_isa: "8.7"}
          - {file: cupy/random/_generator_api.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "10.0", cubin: "1.7", ptx_isa: "8.7"}
          - {file: cupy_backends/cuda/libs/cublas.so, share: 1, links: libcublas.so.12}
          - {file: cupy_backends/cuda/libs/cudnn.so, share: 2, links: libcudnn.so.8}
          - {file: cupy_backends/cuda/libs/curand.so, share: 0, links: libcurand.so.10}
          - {file: cupy_backends/cuda/libs/cusolver.so, share: 3, links: libcusolver.so.11}
          - {file: cupy_backends/cuda/libs/cusparse.so, share: 4, links: libcusparse.so.12}
          - {file: cupy_backends/cuda/libs/cutensor.so, share: 0, links: libcutensor.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
          - {file: cupyx/cusolver.so, share: 1, links: libcusolver.so.11}
  - platform: linux-aarch64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "14.3.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.so, share: 17, sass: "5.0 5.2 6.0 6.1 7.0 7.2 7.5 8.0 8.6 8.7 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/cufft.so, share: 1, links: libcufft.so.11}
          - {file: cupy/cuda/jitify.so, share: 1, makes_ptx: True, links: libnvrtc.so.12}
          - {file: cupy/cuda/thrust.so, share: 35, sass: "5.0 5.2 6.0 6.1 7.0 7.2 7.5 8.0 8.6 8.7 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.so, share: 4, sass: "5.0 5.2 6.0 6.1 7.0 7.2 7.5 8.0 8.6 8.7 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy_backends/cuda/libs/_cutensor.so, share: 1, links: libcutensor.so.2 libcutensorMg.so.2}
          - {file: cupy_backends/cuda/libs/nccl.so, share: 0, links: libnccl.so.2}
  - platform: win-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "14.3.0"
        modules: cupy cupy_backends cupyx
        parts:
          - {file: cupy/cuda/cub.pyd, share: 29, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/cuda/thrust.pyd, share: 58, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
          - {file: cupy/random/_generator_api.pyd, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0 10.0f 12.0f", ptx: "10.0", cubin: "1.7", ptx_isa: "8.8"}
