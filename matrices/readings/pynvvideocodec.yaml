# What the wheels of pynvvideocodec hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "3.0.0"
        modules: PyNvVideoCodec benchmarks/cached_decoder_benchmark benchmarks/frame_sampling_benchmark benchmarks/segmented_transcode_benchmark samples/advanced samples/basic samples/utils
        parts:
          - {file: PyNvVideoCodec/PyNvVideoCodec_121.so, share: 60, sass: "6.0 7.0 7.2 7.5 8.0 8.6", ptx: "6.0 7.0 7.2 7.5 8.0 8.6", cubin: "1.7", ptx_isa: "8.3", links: libcuda.so.1}
          - {file: PyNvVideoCodec/PyNvVideoCodec_130.so, share: 60, sass: "6.0 7.0 7.2 7.5 8.0 8.6", ptx: "6.0 7.0 7.2 7.5 8.0 8.6", cubin: "1.7", ptx_isa: "8.3", links: libcuda.so.1}
          - {file: PyNvVideoCodec/PyNvVideoCodec_131.so, share: 60, sass: "6.0 7.0 7.2 7.5 8.0 8.6", ptx: "6.0 7.0 7.2 7.5 8.0 8.6", cubin: "1.7", ptx_isa: "8.3", links: libcuda.so.1}
