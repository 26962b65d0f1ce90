# What the wheels of sgl-kernel hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.3.21"
        uploaded: "2026-01-14"
        modules: _mscclpp deep_gemm flash_attn_origin/cute lib/mscclpp lib/mscclpp_nccl sgl_kernel triton_kernels
        parts:
          - {file: _mscclpp.so, share: 0, sass: "8.0 9.0", ptx: "8.0 9.0", cubin: "1.7", ptx_isa: "8.8", links: libcuda.so.1 libcudart.so.12 libnuma.so.1}
          - {file: deep_gemm/deep_gemm_cpp.so, share: 0, links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.12 libnvrtc.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
          - {file: lib/mscclpp.so.0.6.0, share: 0, sass: "8.0 9.0", ptx: "8.0 9.0", cubin: "1.7", ptx_isa: "8.8", links: libcuda.so.1 libcudart.so.12 libnuma.so.1}
          - {file: lib/mscclpp_nccl.so.0.6.0, share: 0, sass: "8.0 9.0", ptx: "8.0 9.0", cubin: "1.7", ptx_isa: "8.8", links: libcuda.so.1 libcudart.so.12 libnuma.so.1}
          - {file: sgl_kernel/flash_ops.so, share: 53, sass: "8.0 8.6 9.0a", cubin: "1.7", links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.12 libnvrtc.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: sgl_kernel/flashmla_ops.so, share: 0, sass: "9.0a 10.0a", cubin: "1.7", links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.12 libnvrtc.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c1013MessageLoggerC1EPKcii}
          - {file: sgl_kernel/sm100/common_ops.so, share: 23, sass: "8.0 8.9 9.0 9.0a 10.0a 12.0a", cubin: "1.7", glibc: "2.27", links: libc10.so libc10_cuda.so libcublas.so.12 libcublasLt.so.12 libcuda.so.1 libcudart.so.12 libnuma.so.1 libnvrtc.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c1013MessageLoggerC1EPKcii}
          - {file: sgl_kernel/sm90/common_ops.so, share: 22, sass: "8.0 8.9 9.0 9.0a 10.0a 12.0a", cubin: "1.7", glibc: "2.27", links: libc10.so libc10_cuda.so libcublas.so.12 libcublasLt.so.12 libcuda.so.1 libcudart.so.12 libnuma.so.1 libnvrtc.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c1013MessageLoggerC1EPKcii}
          - {file: sgl_kernel/spatial_ops.so, share: 0, links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.12 libnvrtc.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZN3c107IntType3getEv _ZN3c107WarningC1ESt7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEENS_14SourceLocationEPKcb}
