export interface LibraryFacts {
  /** Headers that come with the library. A source that includes one needs the library. */
  headers?: string[];
  /** Where to get it. */
  source: string;
  /** Part of the CUDA toolkit. */
  toolkit?: true;
  /** Manifests list it without needing it, so it is linked only where it is installed. */
  optional?: true;
  /** Its name on Windows, where that differs. Empty: nothing is linked there. */
  windows?: string;
}

function toolkit(name: string, ...headers: string[]): LibraryFacts {
  const source = `install ${name}-dev for your toolkit's release, from NVIDIA's repository or conda-forge`;
  return { headers, toolkit: true, source };
}

function system(debian: string, fedora: string, ...headers: string[]): LibraryFacts {
  return { headers, source: `install ${debian} (Debian, Ubuntu) or ${fedora} (Fedora, RHEL)` };
}

const platformSdk = (sdk: string, ...headers: string[]): LibraryFacts => ({ headers, source: `it comes with ${sdk}` });
const npp = (...headers: string[]): LibraryFacts => toolkit('libnpp', ...headers);

/** By the name that follows `-l`, less any `_static`. */
export const libraries: Readonly<Record<string, LibraryFacts>> = {
  // cuda.h is included by many programs that never call the driver, so it implies nothing.
  cuda: toolkit('cuda-driver'),
  cudart: toolkit('cuda-cudart'),
  cudadevrt: toolkit('cuda-cudart'),
  culibos: { ...toolkit('cuda-culibos'), optional: true, windows: '' },
  cublas: toolkit('libcublas', 'cublas_v2.h', 'cublas.h', 'cublasXt.h'),
  cublasLt: toolkit('libcublas', 'cublasLt.h'),
  cufft: toolkit('libcufft', 'cufft.h', 'cufftXt.h'),
  cufftw: toolkit('libcufft', 'cufftw.h'),
  curand: toolkit('libcurand', 'curand.h'),
  cusolver: toolkit('libcusolver', 'cusolverDn.h', 'cusolverSp.h', 'cusolverRf.h'),
  cusparse: toolkit('libcusparse', 'cusparse.h', 'cusparse_v2.h'),
  cufile: toolkit('libcufile', 'cufile.h'),
  nvjpeg: toolkit('libnvjpeg', 'nvjpeg.h'),
  nvrtc: toolkit('cuda-nvrtc', 'nvrtc.h'),
  nvJitLink: toolkit('libnvjitlink', 'nvJitLink.h'),
  'nvidia-ml': { ...toolkit('cuda-nvml', 'nvml.h'), windows: 'nvml' },
  nppc: npp('npp.h', 'nppcore.h'),
  nppial: npp('nppi_arithmetic_and_logical_operations.h'),
  nppicc: npp('nppi_color_conversion.h'),
  nppidei: npp('nppi_data_exchange_and_initialization.h'),
  nppif: npp('nppi_filtering_functions.h'),
  nppig: npp('nppi_geometry_transforms.h'),
  nppim: npp('nppi_morphological_operations.h'),
  nppist: npp('nppi_statistics_functions.h'),
  nppisu: npp('nppi_support_functions.h'),
  nppitc: npp('nppi_threshold_and_compare_operations.h'),
  npps: npp('npps.h'),
  nppi: { toolkit: true, source: 'CUDA 9 split it into nppial, nppicc, nppif and others: list those' },
  nvgraph: { toolkit: true, headers: ['nvgraph.h'], source: 'CUDA 11 removed it: use an older toolkit, or cuGraph' },
  nvcuvid: platformSdk("NVIDIA's Video Codec SDK", 'nvcuvid.h'),
  cudla: platformSdk('the toolkit for Jetson and DRIVE', 'cudla.h'),
  nvscibuf: platformSdk('NVIDIA DRIVE OS and JetPack', 'nvscibuf.h'),
  nvscisync: platformSdk('NVIDIA DRIVE OS and JetPack', 'nvscisync.h'),
  nvmedia: platformSdk('NVIDIA DRIVE OS', 'nvmedia_core.h'),
  screen: platformSdk('QNX', 'screen/screen.h'),
  d3d12: platformSdk('the Windows SDK', 'd3d12.h'),
  GL: { ...system('libgl-dev', 'mesa-libGL-devel', 'GL/gl.h'), windows: 'opengl32' },
  GLU: { ...system('libglu1-mesa-dev', 'mesa-libGLU-devel', 'GL/glu.h'), windows: 'glu32' },
  glut: { ...system('freeglut3-dev', 'freeglut-devel', 'GL/freeglut.h', 'GL/glut.h'), windows: 'freeglut' },
  GLEW: { ...system('libglew-dev', 'glew-devel', 'GL/glew.h'), optional: true, windows: 'glew32' },
  X11: { ...system('libx11-dev', 'libX11-devel', 'X11/Xlib.h'), optional: true, windows: '' },
  Xi: { ...system('libxi-dev', 'libXi-devel'), optional: true, windows: '' },
  Xmu: { ...system('libxmu-dev', 'libXmu-devel'), optional: true, windows: '' },
  EGL: system('libegl-dev', 'mesa-libEGL-devel', 'EGL/egl.h'),
  GLESv2: system('libgles-dev', 'libglvnd-devel', 'GLES3/gl31.h', 'GLES2/gl2.h'),
  drm: system('libdrm-dev', 'libdrm-devel', 'xf86drm.h'),
  vulkan: { ...system('libvulkan-dev', 'vulkan-loader-devel', 'vulkan/vulkan.h'), windows: 'vulkan-1' },
  glfw: { ...system('libglfw3-dev', 'glfw-devel', 'GLFW/glfw3.h'), windows: 'glfw3dll' },
  freeimage: { ...system('libfreeimage-dev', 'freeimage-devel', 'FreeImage.h'), windows: 'FreeImage' },
  gomp: { ...system('g++', 'libgomp'), windows: '' },
};

export function libraryFacts(name: string): LibraryFacts | undefined {
  const shared = name.replace(/_static(_nocallback)?$/, '');
  return Object.hasOwn(libraries, shared) ? libraries[shared] : undefined;
}

export interface DependencyFacts {
  description: string;
  /** Linked even if the manifest does not list them. */
  libraries?: string[];
  /** Libraries whose headers must be there, though the dependency alone does not link them. */
  headersOf?: string[];
  hostFlags?: { gcc: string; msvc: string };
  /** The code needs separate compilation. */
  separate?: true;
  /** A shared library cannot stand in for a static one. */
  staticOnly?: true;
}

/** The values of `required_dependencies/dependency`. */
export const dependencies: Readonly<Record<string, DependencyFacts>> = {
  X11: { description: 'The X Window System', libraries: ['X11'] },
  GL: { description: 'OpenGL', libraries: ['GL'] },
  GLES: { description: 'OpenGL ES', libraries: ['GLESv2', 'EGL'] },
  EGL: { description: 'EGL', libraries: ['EGL'] },
  EGLSync: { description: 'EGL sync objects', libraries: ['EGL'] },
  EGLOutput: { description: 'Display through EGL and DRM, with no window system', libraries: ['EGL', 'drm'] },
  screen: { description: "QNX's window system", libraries: ['screen'] },
  VULKAN: { description: 'Vulkan and GLFW', libraries: ['vulkan', 'glfw'] },
  DirectX12: { description: 'Direct3D 12', libraries: ['d3d12', 'dxgi', 'd3dcompiler'] },
  FreeImage: { description: 'The FreeImage library', libraries: ['freeimage'] },
  OpenMP: { description: 'OpenMP in host code', libraries: ['gomp'], hostFlags: { gcc: '-fopenmp', msvc: '/openmp' } },
  CUBLAS: { description: 'cuBLAS, dense linear algebra', libraries: ['cublas'] },
  CUSPARSE: { description: 'cuSPARSE, sparse linear algebra', libraries: ['cusparse'] },
  CUFFT: { description: 'cuFFT, Fourier transforms', libraries: ['cufft'] },
  CURAND: { description: 'cuRAND, random numbers', libraries: ['curand'] },
  CUSOLVER: { description: 'cuSOLVER, factorisations and solvers', libraries: ['cusolver'] },
  NPP: { description: 'NPP, image and signal processing', headersOf: ['nppc'] },
  NVJPEG: { description: 'nvJPEG', libraries: ['nvjpeg'] },
  NVRTC: { description: 'Compiling kernels at run time', libraries: ['nvrtc'] },
  NVSCI: { description: 'NvSciBuf and NvSciSync', libraries: ['nvscibuf', 'nvscisync'] },
  NvMedia: { description: 'NvMedia', libraries: ['nvmedia'] },
  NVGRAPH: { description: 'nvGRAPH, up to CUDA 10.2', libraries: ['nvgraph'] },
  cuvid: { description: 'Video decoding', libraries: ['nvcuvid'] },
  UVM: { description: 'Unified memory' },
  CDP: { description: 'Dynamic parallelism: kernels launch kernels', separate: true },
  MBCG: { description: 'Cooperative groups across blocks' },
  MDCG: { description: 'Cooperative groups across devices' },
  IPC: { description: 'Sharing device memory between processes' },
  FP16: { description: 'Half-precision arithmetic' },
  CPP11: { description: 'C++11 or later' },
  callback: { description: 'cuFFT callbacks', separate: true, staticOnly: true },
  'only-64-bit': { description: 'A 64-bit platform' },
  'Stream-Priorities': { description: 'Stream priorities' },
};

/** Names are matched in any letter case. */
export function dependencyFacts(name: string): DependencyFacts | undefined {
  return Object.entries(dependencies).find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1];
}
