/** What the extension and the language server say to each other beyond the standard protocol. */
export interface InitializationOptions {
  /** If false, the server starts no process until it is sent `trustGranted`. */
  trusted?: boolean;
  /** Used where the `cudaWorkbench.toolkit` setting is empty. */
  toolkit?: string;
  isExtension?: boolean;
}

export const trustGranted = 'cudaWorkbench/trustGranted';
