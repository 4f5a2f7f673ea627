<?xml version="1.0" encoding="UTF-8"?>
<entry>
  <name>device-library</name>
  <title>Static device library</title>
  <description>Tabulates Euler's totient with a kernel that calls device functions in a static library.</description>
  <type>exe</type>
  <primary_file>main.cu</primary_file>
  <devicecompilation>separate</devicecompilation>
  <compilations>
    <static>
      <src>numbers.o</src>
      <target>numbers.a</target>
    </static>
  </compilations>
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
    <concept level="basic">Separate Compilation</concept>
  </keyconcepts>
  <qatests>
    <qatest></qatest>
  </qatests>
</entry>
