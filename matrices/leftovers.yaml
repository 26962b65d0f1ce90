# What freezes and exports pick up from the authors' machine, and what `reproduce` does with it.
#   names     package names; `*` matches anything. The first group that names a package decides.
#   from      `conda` when the group holds only for packages that came that way
#   action    `leave-out`; `conda` (a program, installed from conda-forge); `keep` (an exception to a later group)
#   except_on the system on which the packages are kept after all
#   python    the Python from which they are left out
groups:
  - action: keep
    reason: a Python package, despite its name
    names: >-
      librosa libclang libcst libarchive-c libtmux libsvm libmr liblinear libauc libpysal libsass libretranslate
      libtpu* libmambapy-stubs cuda-python nvidia-ml-py nvidia-ml-py3 nvidia-dali* nvidia-pyindex
    evidence: recalled, the projects' PyPI pages

  - action: leave-out
    reason: it belongs to the authors' Linux distribution or cloud image
    names: >-
      python-apt python-debian unattended-upgrades distro-info command-not-found language-selector ufw sos
      ubuntu-* ubuntu apturl apport* aptdaemon apt-* brlapi cupshelpers pycups defer louis macaroonbakery
      pygobject pycairo dbus-python systemd-python ssh-import-id cloud-init google-compute-engine
      screen-resolution-extra system-service usb-creator xkit xdiagnose python-xdg launchpadlib lazr-*
      wadllib checkbox-support guacamole onboard oneconf sessioninstaller software-center* unity-* duplicity
      pkg-resources gpg rpm libcomps selinux sepolicy setools yum-metadata-parser urlgrabber pygpgme
      google-colab devscripts gyp hibagent ec2-hibinit-agent landscape-* reportbug
    evidence: recalled, the python3-* packages of Debian, Ubuntu and CentOS, and Colab's image

  - action: leave-out
    reason: it belongs to the authors' installer, and the environment has its own
    names: >-
      pip wheel distribute conda conda-* anaconda anaconda-* _anaconda* navigator-updater clyent mamba libmamba*
      menuinst pycosat ruamel-yaml-conda python-abi pipenv
    evidence: recalled, the contents of Anaconda's and Miniconda's installers

  - action: leave-out
    reason: it only serves Anaconda's own builds of NumPy and PyTorch
    names: mkl-fft mkl-random mkl-service numpy-base blas pytorch-mutex cpuonly nomkl _* mkl mkl-include intel-openmp
    evidence: recalled, the dependencies of numpy on the defaults channel and of pytorch on the pytorch channel

  - action: leave-out
    reason: the framework's build decides the CUDA libraries
    names: >-
      cuda cuda-* cuda[0-9]* cudatoolkit* cudnn pytorch-cuda cupti nccl magma* libcublas* libcufft* libcufile*
      libcurand* libcusolver* libcusparse* libnpp* libnvjpeg* libnvjitlink* libnvfatbin* nsight-compute gds-tools
      nvcc* torchtriton pytorch-triton nvidia-*-cu1[0-9] nvidia-cublas nvidia-cuda-* nvidia-cufft nvidia-cufile
      nvidia-curand nvidia-cusolver nvidia-cusparse nvidia-nvjitlink nvidia-nvtx
    evidence: documented, the requirements of the builds in matrices/torch, tensorflow and jax

  - action: leave-out
    reason: the authors built it from its git repository, and PyPI's package of that name is another or none
    names: apex clip detectron2
    evidence: recalled, the projects' install instructions

  - action: leave-out
    reason: it only exists for macOS
    except_on: macos
    names: appnope appscript pyobjc* macholib py2app xattr bonjour-py python-app tensorflow-metal tensorflow-deps jax-metal
    evidence: recalled, the projects' PyPI pages

  - action: leave-out
    reason: it only exists for Windows
    except_on: windows
    names: >-
      pywin32 pypiwin32 pywinpty wincertstore win-inet-pton win-unicode-console win32-setctime comtypes
      pyreadline pyreadline3 windows-curses tensorflow-intel triton-windows
    evidence: recalled, the projects' PyPI pages

  - {action: leave-out, python: "3.4", names: enum34 pathlib functools32 subprocess32 futures wsgiref asyncio, reason: "Python has it built in, and the backport shadows it", evidence: "documented, What's New in Python 3.2 to 3.4"}
  - {action: leave-out, python: "3.5", names: typing, reason: "Python has it built in, and the backport shadows it", evidence: "documented, PEP 484"}
  - {action: leave-out, python: "3.7", names: dataclasses contextvars, reason: "Python has it built in, and the backport shadows it", evidence: "documented, PEP 557 and PEP 567"}
  - {action: leave-out, python: "3.8", names: pickle5, reason: "Python has it built in, and the backport does not compile", evidence: "recalled, PEP 574 and the project's PyPI page"}

  - action: conda
    from: conda
    reason: it is a program or a library that code builds against
    names: >-
      ffmpeg imagemagick graphviz sox git git-lfs cmake ninja make swig openmpi mpich sparsehash eigen boost-cpp
      nodejs openjdk pandoc colmap espeak-ng tesseract wget unzip hmmer hhsuite kalign2 openmm pdbfixer
      faiss-gpu pymol-open-source mpi4py
    evidence: recalled, conda-forge's feedstocks

  - action: leave-out
    from: conda
    reason: it is a native library of conda's builds, and wheels bring their own
    names: >-
      lib* *-linux-64 *-osx-64 *-osx-arm64 xorg-* xcb-* font-* fonts-* aws-c-* aws-checksums aws-crt-cpp aws-sdk-cpp
      m2w64-* m2-* msys2-* vc vc14-runtime vs20* ucrt icc-rt winpty gcc gxx gfortran binutils* *-compiler
      compilers abseil-cpp alsa-lib aom arrow-cpp attr blas-devel blosc brotli-bin brunsli bzip2 c-ares c-blosc2
      ca-certificates cairo cfitsio charls curl cyrus-sasl dav1d dbus double-conversion expat fftw fontconfig
      freeglut freetype fribidi gdk-pixbuf geos gettext* gflags giflib glew glib glib-tools glog gmp gnutls
      graphite2 grpc-cpp gst-plugins-* gstreamer gtk2 gts harfbuzz hdf4 hdf5 icu isl jack jasper jbig jpeg
      jsoncpp jxrlib kernel-headers* keyutils krb5 lame lcms2 lerc llvm-openmp lz4-c lzo metis mpc mpfr mpg123 mpi
      mysql mysql-* ncurses nettle ninja-base nlohmann-json nspr nss ocl-icd* openblas* openexr-libs openh264
      openjpeg openldap openssl orc p11-kit pango patch patchelf pcre pcre2 perl pixman pkg-config portaudio proj
      pthread-stubs pthreads-win32 pugixml pulseaudio* pybind11-abi qhull qt qt-* qt6-* qtbase qtwebkit re2 readline
      reproc* rhash sip snappy sleef sqlite suitesparse svt-av1 tbb tbb-devel tk tzdata unixodbc utf8proc wayland
      x264 x265 xkeyboard-config xz xz-* yaml yaml-cpp zeromq zfp zlib zlib-ng zstd backports
      tensorflow-base pyqt-impl pyqt5-sip pyqtchart pyqtwebengine
    evidence: recalled, exports of environments made from the defaults and conda-forge channels

# Debian's names for programs that conda-forge also has, where a README or a Dockerfile installs them.
programs:
  evidence: recalled, Debian's and conda-forge's package lists
  names:
    ffmpeg: ffmpeg
    graphviz: graphviz
    imagemagick: imagemagick
    libportaudio2: portaudio
    libsndfile1: libsndfile
    libsparsehash-dev: sparsehash
    sox: sox

# conda's packages and nightly builds whose closest counterpart on PyPI is a different distribution.
counterparts:
  evidence: recalled, the projects' install pages
  names:
    ignite: pytorch-ignite
    keras-base: keras
    keras-gpu: keras
    opencv: opencv-python
    pyg: torch-geometric
    pytorch-nightly: torch
    tensorflow-mkl: tensorflow
    tf-nightly: tensorflow
    tf-nightly-gpu: tensorflow
    torch-nightly: torch
