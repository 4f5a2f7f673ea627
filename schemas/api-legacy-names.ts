/** Functions that no current Linux toolkit declares: those for Direct3D and WGL, and those of old releases. */
const each = (prefixes: string, suffixes: string): string =>
  prefixes
    .split(' ')
    .flatMap((prefix) => suffixes.split(/\s+/).map((suffix) => prefix + suffix))
    .join(' ');

const direct3d = `RegisterResource UnregisterResource MapResources UnmapResources ResourceSetMapFlags ResourceGetMappedArray
  ResourceGetMappedPointer ResourceGetMappedSize ResourceGetMappedPitch ResourceGetSurfaceDimensions`;

export const legacyApiNames = [
  '',
  each('cudaD3D9 cudaD3D10 cudaD3D11', 'GetDevice GetDevices GetDirect3DDevice SetDirect3DDevice'),
  each('cuD3D9 cuD3D10 cuD3D11', 'GetDevice GetDevices GetDirect3DDevice CtxCreate CtxCreateOnDevice'),
  each('cudaD3D9 cudaD3D10 cuD3D9 cuD3D10', direct3d),
  each('cudaGraphics cuGraphics', 'D3D9RegisterResource D3D10RegisterResource D3D11RegisterResource'),
  each('cuda cu', 'WGLGetDevice'),
  each(
    'cuda',
    'BindTexture BindTexture2D BindTextureToArray BindTextureToMipmappedArray UnbindTexture BindSurfaceToArray',
  ),
  each(
    'cuda',
    'GetTextureReference GetTextureAlignmentOffset GetSurfaceReference ProfilerInitialize ConfigureCall SetupArgument Launch',
  ),
].join(' ');
