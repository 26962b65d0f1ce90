# What the wheels of onnxruntime-gpu hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "1.32.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 79, sass: "7.5 8.0 8.6 8.9 9.0a 12.0a", cubin: "1.8", links: libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libcurand.so.10, opens: libcudart.so.12 libnvrtc.so.12 libnvrtc.so.13}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.13 libcudart.so.13 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.31.1"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 81, sass: "7.5 8.0 8.6 8.9 9.0a 12.0a", cubin: "1.8", links: libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libcurand.so.10, opens: libcudart.so.12 libnvrtc.so.12 libnvrtc.so.13}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.13 libcudart.so.13 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.30.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 81, sass: "7.5 8.0 8.6 8.9 9.0a 12.0a", cubin: "1.8", links: libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libcurand.so.10, opens: libcudart.so.12 libnvrtc.so.12 libnvrtc.so.13}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.13 libcudart.so.13 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.29.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 78, sass: "7.5 8.0 8.6 8.9 9.0a 12.0a", cubin: "1.8", links: libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libcurand.so.10, opens: libcudart.so.12 libnvrtc.so.12 libnvrtc.so.13}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.13 libcudart.so.13 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.28.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 84, sass: "7.5 8.0 8.6 8.9 9.0a 10.0a 12.0a", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libcurand.so.10, opens: libcudart.so.12 libnvrtc.so.12 libnvrtc.so.13}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.13 libcudart.so.13 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.27.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 82, sass: "7.5 8.0 8.6 8.9 9.0a 10.0a 12.0a", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libcudnn.so.9 libcufft.so.12 libcurand.so.10 libnvrtc.so.13}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.13 libcudart.so.13 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
          - {file: onnxruntime/capi/onnxruntime_pybind11_state.so, share: 8, sass: "7.5 8.0 8.6 8.9 9.0a 10.0a 12.0a", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", few_kernels: True, links: libcudart.so.13}
      - version: "1.26.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 88, sass: "6.0 7.0 7.5 8.0 8.6 9.0a", ptx: "9.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcudnn.so.9 libcufft.so.11 libcurand.so.10}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.12 libcudart.so.12 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.25.1"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 88, sass: "6.0 7.0 7.5 8.0 8.6 9.0a", ptx: "9.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcudnn.so.9 libcufft.so.11 libcurand.so.10}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.12 libcudart.so.12 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.24.4"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 88, sass: "6.0 7.0 7.5 8.0 8.6 9.0a", ptx: "9.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcudnn.so.9 libcufft.so.11 libcurand.so.10}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.12 libcudart.so.12 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.23.2"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 90, sass: "6.0 7.0 7.5 8.0 8.6 9.0a", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcudnn.so.9 libcufft.so.11 libcurand.so.10}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.12 libcudart.so.12 libcudnn.so.9 libnvinfer.so.10 libnvonnxparser.so.10}
      - version: "1.22.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 90, sass: "6.0 7.0 7.5 8.0 8.6 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcudnn.so.9 libcufft.so.11 libcurand.so.10 libnvrtc.so.12}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.12 libcudart.so.12 libcudnn.so.9 libnvinfer.so.10 libnvinfer_plugin.so.10 libnvonnxparser.so.10}
      - version: "1.21.1"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 90, sass: "6.0 7.0 7.5 8.0 8.6 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcudnn.so.9 libcufft.so.11 libcurand.so.10 libnvrtc.so.12}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.12 libcudart.so.12 libcudnn.so.9 libnvinfer.so.10 libnvinfer_plugin.so.10 libnvonnxparser.so.10}
      - version: "1.20.2"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 95, sass: "5.2 6.0 6.1 7.0 7.5 8.0", ptx: "5.2 6.0 6.1 7.0 7.5 8.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcudnn.so.9 libcudnn_adv.so.9 libcudnn_cnn.so.9 libcudnn_engines_precompiled.so.9 libcudnn_engines_runtime_compiled.so.9 libcudnn_graph.so.9 libcudnn_heuristic.so.9 libcudnn_ops.so.9 libcufft.so.11 libcurand.so.10 libnvrtc.so.12}
          - {file: onnxruntime/capi/libonnxruntime_providers_tensorrt.so, share: 0, links: libcublas.so.12 libcudart.so.12 libcudnn.so.9 libcudnn_adv.so.9 libcudnn_cnn.so.9 libcudnn_engines_precompiled.so.9 libcudnn_engines_runtime_compiled.so.9 libcudnn_graph.so.9 libcudnn_heuristic.so.9 libcudnn_ops.so.9 libnvinfer.so.10 libnvinfer_plugin.so.10 libnvonnxparser.so.10}
  - platform: linux-aarch64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "1.32.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/libonnxruntime_providers_cuda.so, share: 85, sass: "8.7 8.9 9.0a 10.0f 11.0a 12.0f", cubin: "1.8", links: libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libcurand.so.10, opens: libcudart.so.12 libcudnn.so.9 libcufft.so.12 libnvrtc.so.12 libnvrtc.so.13}
  - platform: win-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "1.32.0"
        modules: onnxruntime
        parts:
          - {file: onnxruntime/capi/onnxruntime_providers_cuda.dll, share: 79, sass: "7.5 8.0 8.6 8.9 12.0a", cubin: "1.8", ptx_isa: "9.0"}
