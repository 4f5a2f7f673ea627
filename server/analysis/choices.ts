/** Apart from the code that uses them, since settings and help texts name them. */
export const sanitizerTools = ['memcheck', 'racecheck', 'initcheck', 'synccheck'] as const;
export type SanitizerTool = (typeof sanitizerTools)[number];

/** Nsight Compute runs each launch that it measures about ten times. */
export const profiledLaunches = { default: 5, maximum: 1000 };
