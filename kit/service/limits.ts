/** What one caller can ask for. Texts are counted in characters. */
export const LIMITS = {
  bodyBytes: 256 * 1024,
  prompt: 10_000,
  guidance: 2000,
  /** Messages that the model has not yet read. */
  unreadGuidance: 20,
  agentSteps: 200,
  flow: 100_000,
  casesOfRun: 200,
  /** A tenant's sessions that have not ended, queued ones included. */
  activeSessions: 400,
  pageSize: 100,
  /** From a session's turn to its end. */
  sessionMinutes: 60,
};
