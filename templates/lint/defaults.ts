export const TIMEOUT_SECONDS = 30;

/** Given in project and local scope, where whoever installed the hook chose this project. */
export const OWN_PROJECT_FLAG = 'own-project';
