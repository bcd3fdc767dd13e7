export const EXIT = { passed: 0, testFailed: 1, couldNotRun: 2 } as const;
