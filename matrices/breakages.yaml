# Later releases of a dependency that break a release which does not cap it. Each becomes a constraint.
#
# package, versions    what breaks
# offender, offending  the dependency, and the releases of it that do the harm
# keep                 the releases to keep it to; empty where the harm is too small to justify a constraint
# manager              pip or conda, where only that one's packages are affected
# os                   where only one system is affected
# fatal                the import or ordinary use fails, not one feature alone
# phrase               what the user sees
breakages:
  - package: tensorflow
    rows:
      - {code: protobuf-too-new, versions: "<2.9.1", offender: protobuf, offending: ">=4.21", keep: "<3.21", fatal: true, phrase: "Descriptors cannot not be created directly", evidence: "documented, tensorflow/tensorflow issue 56266"}
      - {code: protobuf-too-new, versions: ">=2.3,<2.4", offender: tensorboard, offending: ">=2.12", keep: "<2.12", fatal: true, phrase: "Descriptors cannot not be created directly", evidence: "inferred, tensorflow/tensorflow issue 59665 shows the fault, not the cure"}
      - {code: numpy-too-new, versions: "<1.15", offender: numpy, offending: ">=1.17", phrase: "as a synonym of type is deprecated", evidence: "inferred, a warning in tensorflow/tensorflow issue 36595; the ranges are recalled"}
      - {code: numpy-too-new, versions: "<2.5", offender: numpy, offending: ">=1.20", keep: "<1.20", phrase: "Cannot convert a symbolic Tensor", evidence: "inferred, tensorflow/tensorflow issue 47263; the range of releases is recalled"}
      - {code: numpy-too-new, versions: ">=2.5,<2.7", offender: numpy, offending: ">=1.24", keep: "<1.24", fatal: true, phrase: "module 'numpy' has no attribute 'object'", evidence: "inferred, tensorflow/tensorflow issue 62832; the range of releases is recalled"}
      - {code: numpy-too-new, versions: ">=2.7,<2.14.1", offender: numpy, offending: ">=2", keep: "<2", fatal: true, phrase: "_ARRAY_API not found", evidence: "documented, tensorflow/tensorflow issue 90245; PyPI metadata"}
      - {code: h5py-too-new, versions: "<2.2", offender: h5py, offending: ">=3", keep: "<3", phrase: "'str' object has no attribute 'decode'", evidence: "documented, matterport/Mask_RCNN issue 2594"}
      - {code: gast-too-new, versions: ">=1.14,<1.15", offender: gast, offending: ">=0.3", keep: "<0.3", phrase: "module 'gast' has no attribute 'Num'", evidence: "documented, tensorflow/tensorflow issue 32319"}
      - {code: keras-too-new, versions: "<2.2", offender: keras, offending: ">=2.4", keep: "<2.4", fatal: true, phrase: "Keras requires TensorFlow 2.2 or higher", evidence: "inferred, a public report of the message; the first such Keras is recalled"}
      - {code: keras-too-new, versions: ">=2.6,<2.6.2", offender: keras, offending: ">=2.7", keep: "<2.7", fatal: true, phrase: "Another metric with the same name already exists", evidence: "documented, tensorflow/tensorflow issue 52937"}
      - {code: ml-dtypes-too-new, versions: ">=2.12,<2.13", offender: ml-dtypes, offending: ">=0.3", keep: "<0.3", fatal: true, phrase: "module 'ml_dtypes' has no attribute 'float8_e4m3b11'", evidence: "inferred, onnx/tensorflow-onnx issue 2245; the range of releases is recalled"}
  - package: keras
    rows:
      - {code: h5py-too-new, versions: "<=2.3.1", offender: h5py, offending: ">=3", keep: "<3", phrase: "'str' object has no attribute 'decode'", evidence: "inferred, TKassis/OrgaQuant issue 15; the range of releases is recalled"}
  - package: torch
    rows:
      - {code: numpy-too-new, versions: "<2.3", offender: numpy, offending: ">=2", keep: "<2", fatal: true, phrase: "Failed to initialize NumPy: _ARRAY_API not found", evidence: "documented, pytorch/pytorch issue 107302"}
      - {code: numpy-too-new, versions: ">=2.3,<2.4.1", os: windows, offender: numpy, offending: ">=2", keep: "<2", fatal: true, phrase: "Failed to initialize NumPy: _ARRAY_API not found", evidence: "inferred, pytorch/pytorch issue 135013; the range of releases is recalled"}
      - {code: setuptools-too-new, versions: ">=1.8,<2.2", offender: setuptools, offending: ">=70", keep: "<70", phrase: "cannot import name 'packaging' from 'pkg_resources'", evidence: "documented, pypa/setuptools issue 4385; torch/utils/cpp_extension.py in the wheels"}
      - {code: setuptools-too-new, versions: ">=1.9,<1.11", offender: setuptools, offending: ">=59.6", keep: "<59.6", phrase: "module 'distutils' has no attribute 'version'", evidence: "documented, pytorch/pytorch issue 69894"}
      - {code: pillow-too-new, versions: "<1.13", offender: pillow, offending: ">=10", keep: "<10", phrase: "module 'PIL.Image' has no attribute 'ANTIALIAS'", evidence: "documented, pytorch/pytorch pull request 85679"}
      - {code: mkl-too-new, versions: "<2.3", manager: conda, offender: mkl, offending: ">=2024.1", keep: "<2024.1", fatal: true, phrase: "undefined symbol: iJIT_NotifyEvent", evidence: "inferred, pytorch/pytorch issue 123097; the range of releases is recalled"}
  - package: torchvision
    rows:
      - {code: pillow-too-new, versions: "<0.5", offender: pillow, offending: ">=7", keep: "<7", fatal: true, phrase: "cannot import name 'PILLOW_VERSION'", evidence: "documented, pytorch/vision issue 1712"}
  - package: jax
    rows:
      - {code: scipy-too-new, versions: "<0.4.24", offender: scipy, offending: ">=1.13", keep: "<1.13", fatal: true, phrase: "module 'scipy.linalg' has no attribute 'tril'", evidence: "documented, jax-ml/jax issue 20965"}
      - {code: numpy-too-new, versions: "<0.4.26", offender: numpy, offending: ">=2", keep: "<2", fatal: true, phrase: "_ARRAY_API not found", evidence: "documented, jax-ml/jax CHANGELOG.md; the phrase is recalled"}
      - {code: ml-dtypes-too-new, versions: ">=0.4.7,<0.4.12", offender: ml-dtypes, offending: ">=0.3", keep: "<0.3", fatal: true, phrase: "module 'ml_dtypes' has no attribute 'float8_e4m3b11'", evidence: "inferred, jax-ml/jax issue 17693; the range of releases is recalled"}
      - {code: known-defect, versions: "==0.4.35", manager: pip, offender: nvidia-cuda-nvcc-cu12, offending: ">=12.9", keep: "<12.9", fatal: true, phrase: "expected str, bytes or os.PathLike object, not NoneType", evidence: "inferred, jax-ml/jax pull request 24684; the wheel of 12.9.86 is a namespace package, and that of 12.8.93 is not; the phrase is recalled"}
