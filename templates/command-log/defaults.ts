export const ROTATE_MB = 20;
