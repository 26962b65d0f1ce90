# Where the libraries come from that a package's binaries need. Names may hold `*`.

# Those that no lock has to bring.
#   system   every Linux has them, or the environment's Python brings them
#   driver   they come with NVIDIA's driver
#   foreign  they belong to another maker's GPUs, so a part that links one is not for us
given:
  - kind: system
    files: >-
      libc.so.6 libm.so.6 libmvec.so.1 libdl.so.2 librt.so.1 libpthread.so.0 libutil.so.1 libresolv.so.2 libnsl.so.1
      libanl.so.1 libcrypt.so.1 ld-linux* libstdc++.so.6 libgcc_s.so.1 libatomic.so.1 libgomp.so.1 libz.so.1
      libexpat.so.1 libuuid.so.1 libpython*
    evidence: measured, glibc's files and those of conda-forge's python with its dependencies
  - kind: driver
    files: libcuda.so* libnvidia-* libnvcuvid.so* libnvoptix.so*
    evidence: recalled, the files of NVIDIA's Linux driver
  - kind: foreign
    files: libamdhip64* libhip* libroc* libhsa-* libmigraphx* libsycl* libze_loader* libur_loader* libascend* libmusa*
    evidence: measured, the variants in bitsandbytes 0.51.0; MIGraphX, Ascend and MUSA are recalled

# A framework's own libraries. Those under `gpu` are in its GPU builds alone.
frameworks:
  - {framework: torch, files: "libtorch.so libtorch_cpu.so libtorch_python.so libtorch_global_deps.so libc10.so libshm.so libcaffe2.so", gpu: "libtorch_cuda*.so libc10_cuda.so libtorch_nvshmem.so libcaffe2_nvrtc.so", evidence: "measured, torch/lib of PyPI's wheels"}
  - {framework: tensorflow, files: "libtensorflow_framework.so* libtensorflow_cc.so* _pywrap_tensorflow_internal.so", evidence: "measured, PyPI's wheels"}

# The packages that hold a library. A lock that lacks it is given `wheel`, or else the first of `conda`.
#   cuda    the major that it was built for
#   seldom  a package that only opens it by name works without it
#   apart   it is no part of the toolkit, and is not added for a small part of a package
providers:
  - cuda: "13"
    evidence: measured, the files of NVIDIA's wheels; conda-forge's names are those of its feedstocks
    rows:
      - {files: libcudart.so.13, wheel: "nvidia-cuda-runtime==13.*", conda: "cuda-cudart=13"}
      - {files: libcublas.so.13 libcublasLt.so.13, wheel: "nvidia-cublas==13.*", conda: "libcublas=13"}
      - {files: libnvrtc.so.13, wheel: "nvidia-cuda-nvrtc==13.*", conda: "cuda-nvrtc=13"}
      - {files: libnvJitLink.so.13, wheel: "nvidia-nvjitlink==13.*", conda: "libnvjitlink=13"}
      - {files: libcufft.so.12, wheel: "nvidia-cufft==12.*", conda: "libcufft=12"}
      - {files: libcusolver.so.12, wheel: "nvidia-cusolver==12.*", conda: "libcusolver=12"}
      - {files: libcusparse.so.12, wheel: "nvidia-cusparse==12.*", conda: "libcusparse=12"}
      - {files: libcurand.so.10, wheel: "nvidia-curand==10.*", conda: "libcurand=10"}
      - {files: "libnpp*.so.13", wheel: "nvidia-npp==13.*", conda: "libnpp=13", seldom: true}
      - {files: libnvjpeg.so.13, wheel: "nvidia-nvjpeg==13.*", conda: "libnvjpeg=13", seldom: true}
      - {files: libcupti.so.13, wheel: "nvidia-cuda-cupti==13.*", conda: "cuda-cupti=13", seldom: true}
      - {files: libcufile.so.0, wheel: nvidia-cufile, conda: libcufile, seldom: true}
      - {files: libnccl.so.2, wheel: nvidia-nccl-cu13, conda: nccl, seldom: true}
      - {files: "libcudnn*.so.9", wheel: "nvidia-cudnn-cu13==9.*", conda: "libcudnn=9 cudnn=9", apart: true}
  - cuda: "12"
    evidence: measured, the files of NVIDIA's wheels; conda-forge's names are those of its feedstocks
    rows:
      - {files: libcudart.so.12, wheel: nvidia-cuda-runtime-cu12, conda: "cuda-cudart=12"}
      - {files: libcublas.so.12 libcublasLt.so.12, wheel: nvidia-cublas-cu12, conda: "libcublas=12"}
      - {files: libnvrtc.so.12, wheel: nvidia-cuda-nvrtc-cu12, conda: "cuda-nvrtc=12"}
      - {files: libnvJitLink.so.12, wheel: nvidia-nvjitlink-cu12, conda: "libnvjitlink=12"}
      - {files: libcufft.so.11, wheel: nvidia-cufft-cu12, conda: "libcufft=11"}
      - {files: libcusolver.so.11, wheel: nvidia-cusolver-cu12, conda: "libcusolver=11"}
      - {files: libcusparse.so.12, wheel: nvidia-cusparse-cu12, conda: "libcusparse=12"}
      - {files: libcurand.so.10, wheel: nvidia-curand-cu12, conda: "libcurand=10"}
      - {files: "libnpp*.so.12", wheel: nvidia-npp-cu12, conda: "libnpp=12", seldom: true}
      - {files: libnvjpeg.so.12, wheel: nvidia-nvjpeg-cu12, conda: "libnvjpeg=12", seldom: true}
      - {files: libcupti.so.12, wheel: nvidia-cuda-cupti-cu12, conda: "cuda-cupti=12", seldom: true}
      - {files: libcufile.so.0, wheel: nvidia-cufile-cu12, conda: libcufile, seldom: true}
      - {files: libnvToolsExt.so.1, wheel: nvidia-nvtx-cu12, conda: cuda-nvtx, seldom: true}
      - {files: libnccl.so.2, wheel: nvidia-nccl-cu12, conda: nccl, seldom: true}
      - {files: "libcudnn*.so.9", wheel: "nvidia-cudnn-cu12==9.*", conda: "libcudnn=9 cudnn=9", apart: true}
      - {files: "libcudnn*.so.8", wheel: "nvidia-cudnn-cu12==8.*", conda: "cudnn=8", apart: true}
  - cuda: "11"
    evidence: measured, the files of NVIDIA's wheels and of conda-forge's cudatoolkit
    rows:
      - {files: libcudart.so.11.0, wheel: nvidia-cuda-runtime-cu11, conda: "cudatoolkit=11 cuda-cudart=11"}
      - {files: libcublas.so.11 libcublasLt.so.11, wheel: nvidia-cublas-cu11, conda: "cudatoolkit=11 libcublas=11"}
      - {files: libnvrtc.so.11.2, wheel: nvidia-cuda-nvrtc-cu11, conda: "cudatoolkit=11 cuda-nvrtc=11"}
      - {files: libcufft.so.10, wheel: nvidia-cufft-cu11, conda: "cudatoolkit=11 libcufft=10"}
      - {files: libcusolver.so.11, wheel: nvidia-cusolver-cu11, conda: "cudatoolkit=11 libcusolver=11"}
      - {files: libcusparse.so.11, wheel: nvidia-cusparse-cu11, conda: "cudatoolkit=11 libcusparse=11"}
      - {files: libcurand.so.10, wheel: nvidia-curand-cu11, conda: "cudatoolkit=11 libcurand=10"}
      - {files: libnvToolsExt.so.1, wheel: nvidia-nvtx-cu11, conda: "cudatoolkit=11", seldom: true}
      - {files: libnccl.so.2, wheel: nvidia-nccl-cu11, conda: nccl, seldom: true}
      - {files: "libcudnn*.so.8", wheel: "nvidia-cudnn-cu11==8.*", conda: "cudnn=8", apart: true}
  - evidence: measured, conda-forge's cudatoolkit 10.0; the others are inferred from the names that TensorFlow opens
    rows:
      - {cuda: "8", files: "libcu*.so.8.0 libnvrtc.so.8.0", conda: "cudatoolkit=8.0"}
      - {cuda: "9", files: "libcu*.so.9.0 libnvrtc.so.9.0", conda: "cudatoolkit=9.0"}
      - {cuda: "9", files: "libcu*.so.9.2 libnvrtc.so.9.2", conda: "cudatoolkit=9.2"}
      - {cuda: "11", files: "libcusolver.so.10 libnvrtc.so.11.0", conda: "cudatoolkit=11.0"}
      - {cuda: "11", files: libnvrtc.so.11.1, conda: "cudatoolkit=11.1"}
      - {cuda: "11", files: "libnpp*.so.11 libnvjpeg.so.11", conda: "cudatoolkit=11", seldom: true}
      - {cuda: "10", files: "libcu*.so.10.0 libnvrtc.so.10.0", conda: "cudatoolkit=10.0"}
      - {cuda: "10", files: "libcudart.so.10.1 libnvrtc.so.10.1 libcu*.so.10 libnvToolsExt.so.1", conda: "cudatoolkit=10.1"}
      - {cuda: "10", files: "libcudart.so.10.2 libnvrtc.so.10.2 libcu*.so.10 libnvToolsExt.so.1", conda: "cudatoolkit=10.2"}
      - {files: libcudnn.so.7, conda: "cudnn=7", apart: true}
  - evidence: measured, what each FFmpeg variant in torchcodec 1.0.0 links
    rows:
      - {files: libavutil.so.56 libavcodec.so.58 libavformat.so.58 libavdevice.so.58 libavfilter.so.7 libswscale.so.5 libswresample.so.3, conda: "ffmpeg=4"}
      - {files: libavutil.so.57 libavcodec.so.59 libavformat.so.59 libavdevice.so.59 libavfilter.so.8 libswscale.so.6 libswresample.so.4, conda: "ffmpeg=5"}
      - {files: libavutil.so.58 libavcodec.so.60 libavformat.so.60 libavdevice.so.60 libavfilter.so.9 libswscale.so.7 libswresample.so.4, conda: "ffmpeg=6"}
      - {files: libavutil.so.59 libavcodec.so.61 libavformat.so.61 libavdevice.so.61 libavfilter.so.10 libswscale.so.8 libswresample.so.5, conda: "ffmpeg=7"}
      - {files: libavutil.so.60 libavcodec.so.62 libavformat.so.62 libavdevice.so.62 libavfilter.so.11 libswscale.so.9 libswresample.so.6, conda: "ffmpeg=8"}
      - {files: libavutil.so.61 libavcodec.so.63 libavformat.so.63 libavdevice.so.63 libavfilter.so.12 libswscale.so.10 libswresample.so.7, conda: "ffmpeg=9"}

# Libraries that a desktop has and a server may lack. They are named, never added: conda's would hide the system's.
desktop:
  - evidence: recalled, conda-forge's and Debian's package names
    rows:
      - {files: libGL.so.1, conda: libgl, debian: libgl1}
      - {files: libEGL.so.1, conda: libegl, debian: libegl1}
      - {files: libglib-2.0.so.0 libgthread-2.0.so.0 libgobject-2.0.so.0, conda: libglib, debian: libglib2.0-0}
      - {files: libsndfile.so.1, conda: libsndfile, debian: libsndfile1}
      - {files: libxcb.so.1, conda: libxcb, debian: libxcb1}
      - {files: libX11.so.6, conda: xorg-libx11, debian: libx11-6}
      - {files: libXext.so.6, conda: xorg-libxext, debian: libxext6}
      - {files: libXrender.so.1, conda: xorg-libxrender, debian: libxrender1}
      - {files: libSM.so.6, conda: xorg-libsm, debian: libsm6}
      - {files: libICE.so.6, conda: xorg-libice, debian: libice6}

# Packages that are not read. NVIDIA's own cover every GPU of their CUDA, and the frameworks have their tables.
#   unless_alone   it is read where the user names it and no other package needs it
unread:
  - manager: pip
    names: cutensor-cu* nvidia-cudss* nvidia-cusparselt* nvidia-libnvcomp* nvidia-nvshmem* tensorrt*-libs
    unless_alone: true
    evidence: measured, cuSPARSELt 0.8.1 starts at sm_80 and cuTENSOR 2.9.0 links cuBLAS; the others are inferred to be alike
  - manager: pip
    names: >-
      nvidia-cublas* nvidia-cuda-* nvidia-cudnn nvidia-cudnn-cu1* nvidia-cufft* nvidia-cufile* nvidia-curand*
      nvidia-cusolver* nvidia-cusparse nvidia-cusparse-cu* nvidia-nccl* nvidia-npp* nvidia-nvfatbin* nvidia-nvjitlink*
      nvidia-nvjpeg* nvidia-nvptxcompiler* nvidia-nvtx* nvidia-nvvm* nvidia-libdevice* cuda-toolkit
      nvidia-cutlass-dsl-libs* tokenspeed-triton mkl intel-*-rt intel-openmp triton pytorch-triton*
    evidence: inferred, each holds the libraries or compilers of a toolkit
  - manager: pip
    names: torch-c-dlpack-ext
    evidence: measured, 0.1.5 holds a library for each torch from 2.4 to 2.9, and its core.py loads none where torch has the interface itself
  - manager: conda
    names: >-
      cuda cuda-* cudatoolkit* cudnn libcudnn* libcublas* libcudss* libcufft* libcufile* libcurand* libcusolver* libcusparse*
      libnpp* libnv* nccl cusparselt cutensor magma libmagma* libtorch pytorch pytorch-gpu pytorch-cuda triton
      tensorflow* libtensorflow* jaxlib ucx ucc openmpi libhwloc libarrow* pyarrow* arrow-cpp ffmpeg
    evidence: inferred, each is a toolkit's library, a framework, or works without its GPU code

# Packages whose release is numbered after the CUDA whose runtime they hold, which no reading shows.
numbered:
  - {names: cuda-bindings cuda-python, evidence: "documented, the installation pages of 12.9 and 13.0 ask for drivers 525 and 580"}

# Parts that a package works without, although they are much of its size.
extras:
  - {package: torchao, files: "*", evidence: "documented, torchao/__init__.py goes on when its libraries do not load"}
  - {package: torchaudio, files: "*ffmpeg* *sox* *ctc_prefix*", evidence: "documented, torchaudio/_extension loads these on first use"}
  - {package: torchvision, files: "*video* *ecoder*", evidence: "documented, torchvision/io goes on when these do not load"}

# Libraries that a part opens by a name which it builds as it runs, so that no reading shows them.
unseen:
  - {package: onnxruntime-gpu, files: "*providers_cuda*", opens: libcudnn.so.9, evidence: "measured, the provider of 1.32.0 asks for cuDNN in a message, and the wheel's `cudnn` extra names major 9"}
  - files: "*thrust*"
    evidence: documented, the `ctk` extra in the METADATA of 14.0.0; it compiles its kernels against the runtime's headers
    rows:
      - {package: cupy-cuda12x, opens: libcudart.so.12 libnvrtc.so.12 libcublas.so.12 libcufft.so.11 libcurand.so.10 libcusolver.so.11 libcusparse.so.12}
      - {package: cupy-cuda13x, opens: libcudart.so.13 libnvrtc.so.13 libcublas.so.13 libcufft.so.12 libcurand.so.10 libcusolver.so.12 libcusparse.so.12}

# What a fat binary shows of the toolkit that made it. `cubin` tells only for code older than `below`.
toolchains:
  - evidence: measured, the 11.8 to 13.5 variants of bitsandbytes 0.51.0; the others are recalled from the PTX ISA's release notes
    ptx_isa: {"5.0": "8.0", "6.0": "9.0", "6.1": "9.1", "6.2": "9.2", "6.3": "10.0", "6.4": "10.1", "6.5": "10.2",
              "7.0": "11.0", "7.1": "11.1", "7.2": "11.2", "7.3": "11.3", "7.4": "11.4", "7.5": "11.5", "7.6": "11.6",
              "7.7": "11.7", "7.8": "11.8", "8.0": "12.0", "8.1": "12.1", "8.2": "12.2", "8.3": "12.3", "8.4": "12.4",
              "8.5": "12.5", "8.7": "12.8", "8.8": "12.9", "9.0": "13.0", "9.1": "13.1", "9.2": "13.2", "9.3": "13.3",
              "9.4": "13.4", "9.5": "13.5"}
    cubin: {"1.8": "13.0"}
    below: "10.0"
