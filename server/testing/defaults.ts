export const defaultTimeoutSeconds = 300;
