# What the wheels of bitsandbytes hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.51.0"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 18, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 22, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda132.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda134.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.4", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda135.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.5", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_rocm64.so, share: 2, links: libhipblas.so.2 libhipblaslt.so.0}
          - {file: bitsandbytes/libbitsandbytes_rocm70.so, share: 2, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm71.so, share: 2, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm714.so, share: 2, links: libhipblas.so.3 libhipblaslt.so.1 librocrand.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm715.so, share: 2, links: libhipblas.so.3 libhipblaslt.so.1 librocrand.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm72.so, share: 2, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_xpu2025.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
          - {file: bitsandbytes/libbitsandbytes_xpu2026.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.9}
      - version: "0.50.2"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 16, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 21, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda132.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_rocm64.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0}
          - {file: bitsandbytes/libbitsandbytes_rocm70.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm71.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm714.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 librocrand.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm715.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 librocrand.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm72.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_xpu2025.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
          - {file: bitsandbytes/libbitsandbytes_xpu2026.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.9}
      - version: "0.50.1"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 21, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda132.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_rocm64.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0}
          - {file: bitsandbytes/libbitsandbytes_rocm70.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm71.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm714.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 librocrand.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm72.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_xpu2025.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
          - {file: bitsandbytes/libbitsandbytes_xpu2026.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.9}
      - version: "0.50.0"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 17, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 21, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda132.so, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_rocm64.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0}
          - {file: bitsandbytes/libbitsandbytes_rocm70.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm71.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm714.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 librocrand.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm72.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1}
          - {file: bitsandbytes/libbitsandbytes_xpu2025.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
          - {file: bitsandbytes/libbitsandbytes_xpu2026.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.9}
      - version: "0.49.2"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda129.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 2, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13 libcusparse.so.12 libnvJitLink.so.13}
          - {file: bitsandbytes/libbitsandbytes_rocm62.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm63.so, share: 0, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm64.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm70.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 libhipsparse.so.4}
          - {file: bitsandbytes/libbitsandbytes_rocm71.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 libhipsparse.so.4}
          - {file: bitsandbytes/libbitsandbytes_rocm72.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 libhipsparse.so.4}
          - {file: bitsandbytes/libbitsandbytes_xpu.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
      - version: "0.49.1"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda129.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 2, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13 libcusparse.so.12 libnvJitLink.so.13}
          - {file: bitsandbytes/libbitsandbytes_rocm62.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm63.so, share: 0, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm64.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm70.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 libhipsparse.so.4}
          - {file: bitsandbytes/libbitsandbytes_rocm71.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 libhipsparse.so.4}
          - {file: bitsandbytes/libbitsandbytes_xpu.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
      - version: "0.49.0"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda129.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 2, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13 libcusparse.so.12 libnvJitLink.so.13}
          - {file: bitsandbytes/libbitsandbytes_rocm62.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm63.so, share: 0, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm64.so, share: 1, links: libhipblas.so.2 libhipblaslt.so.0 libhipsparse.so.1}
          - {file: bitsandbytes/libbitsandbytes_rocm70.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 libhipsparse.so.4}
          - {file: bitsandbytes/libbitsandbytes_rocm71.so, share: 1, links: libhipblas.so.3 libhipblaslt.so.1 libhipsparse.so.4}
          - {file: bitsandbytes/libbitsandbytes_xpu.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
      - version: "0.48.2"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda129.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 9, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13 libcusparse.so.12 libnvJitLink.so.13}
          - {file: bitsandbytes/libbitsandbytes_xpu.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
      - version: "0.48.1"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda129.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 9, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13 libcusparse.so.12 libnvJitLink.so.13}
          - {file: bitsandbytes/libbitsandbytes_xpu.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
      - version: "0.48.0"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 9, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda129.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 9, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13 libcusparse.so.12 libnvJitLink.so.13}
          - {file: bitsandbytes/libbitsandbytes_xpu.so, share: 0, glibc: "2.32", links: libimf.so libintlc.so.5 libirng.so libsvml.so libsycl.so.8}
      - version: "0.47.0"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 10, sass: "5.0 6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 10, sass: "5.0 6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 10, sass: "5.0 6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 10, sass: "5.0 6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 10, sass: "5.0 6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 10, sass: "5.0 6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 10, sass: "5.0 6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 10, sass: "5.0 6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda129.so, share: 11, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
      - version: "0.46.1"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 9, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda129.so, share: 9, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
      - version: "0.46.0"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 12, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 9, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12 libnvJitLink.so.12}
      - version: "0.45.5"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 8, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 10, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.45.4"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 8, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 10, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.45.3"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 8, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 10, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 10, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.45.2"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 12, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.45.1"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 12, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.45.0"
        modules: bitsandbytes tests
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 12, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 12, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 12, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 12, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 11, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", glibc: "2.34", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.44.1"
        modules: bitsandbytes tests
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda117_nocublaslt.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda120_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.44.0"
        modules: bitsandbytes tests
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda117_nocublaslt.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda120_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.43.3"
        modules: bitsandbytes tests
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda117_nocublaslt.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda120_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.43.2"
        modules: bitsandbytes tests
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda117_nocublaslt.so, share: 5, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda120_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda125_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.43.1"
        modules: bitsandbytes tests
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda117_nocublaslt.so, share: 6, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda120_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda124_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
      - version: "0.43.0"
        modules: bitsandbytes tests
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda117.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda117_nocublaslt.so, share: 7, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6", ptx: "8.6", cubin: "1.7", ptx_isa: "7.7", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118.so, share: 8, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcublasLt.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda118_nocublaslt.so, share: 8, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9", ptx: "8.9", cubin: "1.7", ptx_isa: "7.8", links: libcublas.so.11 libcudart.so.11.0 libcusparse.so.11}
          - {file: bitsandbytes/libbitsandbytes_cuda120.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda120_nocublaslt.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.0", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda121_nocublaslt.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.1", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda122_nocublaslt.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.2", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12 libcusparse.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda123_nocublaslt.so, share: 9, sass: "5.0 5.2 6.0 6.1 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.3", links: libcublas.so.12 libcudart.so.12 libcusparse.so.12}
  - platform: linux-aarch64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.51.0"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda126.so, share: 23, sass: "7.5 8.0 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda128.so, share: 38, sass: "7.5 8.0 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7", links: libcublas.so.12 libcublasLt.so.12 libcudart.so.12}
          - {file: bitsandbytes/libbitsandbytes_cuda130.so, share: 9, sass: "7.5 8.0 9.0 10.0 11.0 12.0 12.1", ptx: "12.1", cubin: "1.8", ptx_isa: "9.0", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda132.so, share: 9, sass: "7.5 8.0 9.0 10.0 11.0 12.0 12.1", ptx: "12.1", cubin: "1.8", ptx_isa: "9.2", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda134.so, share: 10, sass: "7.5 8.0 9.0 10.0 11.0 12.0 12.1", ptx: "12.1", cubin: "1.8", ptx_isa: "9.4", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
          - {file: bitsandbytes/libbitsandbytes_cuda135.so, share: 10, sass: "7.5 8.0 9.0 10.0 11.0 12.0 12.1", ptx: "12.1", cubin: "1.8", ptx_isa: "9.5", links: libcublas.so.13 libcublasLt.so.13 libcudart.so.13}
  - platform: win-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.51.0"
        modules: bitsandbytes
        parts:
          - {file: bitsandbytes/libbitsandbytes_cuda118.dll, share: 19, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "7.8"}
          - {file: bitsandbytes/libbitsandbytes_cuda124.dll, share: 19, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.4"}
          - {file: bitsandbytes/libbitsandbytes_cuda126.dll, share: 19, sass: "6.0 7.0 7.5 8.0 8.6 8.9 9.0", ptx: "9.0", cubin: "1.7", ptx_isa: "8.5"}
          - {file: bitsandbytes/libbitsandbytes_cuda128.dll, share: 23, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.7"}
          - {file: bitsandbytes/libbitsandbytes_cuda130.dll, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0"}
          - {file: bitsandbytes/libbitsandbytes_cuda132.dll, share: 3, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2"}
          - {file: bitsandbytes/libbitsandbytes_cuda134.dll, share: 4, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.4"}
          - {file: bitsandbytes/libbitsandbytes_cuda135.dll, share: 4, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.5"}
