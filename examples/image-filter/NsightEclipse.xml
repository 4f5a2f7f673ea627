<?xml version="1.0" encoding="UTF-8"?>
<entry>
  <name>image-filter</name>
  <title>Image filter</title>
  <description>Makes the edges of a fractal glow with a Sobel filter, and writes the result as a PPM image.</description>
  <type>exe</type>
  <primary_file>main.cu</primary_file>
  <sm-arch>sm75</sm-arch>
  <supported_sm_architectures>
    <include>all</include>
  </supported_sm_architectures>
  <cuda_api_list>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaGetErrorName</toolkit>
    <toolkit>cudaGetErrorString</toolkit>
    <toolkit>cudaGetLastError</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Image Processing</concept>
    <concept level="basic">Shared Memory</concept>
  </keyconcepts>
  <qatests>
    <qatest>--output=output.ppm --reference=reference.ppm</qatest>
  </qatests>
</entry>
