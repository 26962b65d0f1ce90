# What the wheels of sglang-kernel hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.4.10"
        modules: sgl_kernel triton_kernels
        parts:
          - {file: sgl_kernel/flash_ops.so, share: 93, sass: "8.0 8.6 9.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.13 libnvrtc.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZN3c104cuda19CUDAErrorLogCaptureC1Ev}
          - {file: sgl_kernel/flashmla_ops.so, share: 2, sass: "9.0a 10.0f 10.3a", cubin: "1.8", links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.13 libnvrtc.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c1013MessageLogger6streamB5cxx11Ev _ZN3c107IntType3getEv _ZN3c104cuda19CUDAErrorLogCaptureC1Ev}
          - {file: sgl_kernel/infllm_ops.so, share: 2, sass: "8.0 9.0 12.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.13 libnvrtc.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE THPGeneratorClass _ZN3c104cuda19CUDAErrorLogCaptureC1Ev}
          - {file: sgl_kernel/sm100/common_ops.so, share: 1, sass: "8.0 8.9 9.0 9.0a 10.0f 12.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libnvrtc.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c1013MessageLogger6streamB5cxx11Ev _ZTIN3c105ErrorE _ZN3c104cuda19CUDAErrorLogCaptureC1Ev}
          - {file: sgl_kernel/sm90/common_ops.so, share: 1, sass: "8.0 8.9 9.0 9.0a 10.0f 12.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcublas.so.13 libcublasLt.so.13 libcuda.so.1 libcudart.so.13 libnvrtc.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c1013MessageLogger6streamB5cxx11Ev _ZTIN3c105ErrorE _ZN3c104cuda19CUDAErrorLogCaptureC1Ev}
          - {file: sgl_kernel/spatial_ops.so, share: 0, sass: "8.0 8.9 9.0 9.0a 10.0f 12.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.13 libnvrtc.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZN3c107IntType3getEv _ZN3c107WarningC1ESt7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEENS_14SourceLocationEPKcb}
