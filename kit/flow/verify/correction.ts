import type { Place } from '../format/yaml-file.ts';
import type { FlowResult } from '../run/result.ts';

/** A change that the verifier has made, or proposes. */
export interface Correction {
  /** The same change always has the same id, so that a person can reject it. */
  id: string;
  /** A candidate is a repair that may change the step's meaning, and that a person has not accepted yet. */
  kind: 'repair' | 'candidate' | 'adapt' | 'enrich';
  /** The place of the step that it concerns, before any change. */
  place: Place;
  /** One line, such as `button "Save" → button "Save changes"`. */
  summary: string;
  /** This is false for a candidate, and for an assertion that is only proposed. */
  isApplied: boolean;
}

/** What `flow run` or `flow verify` found. Its steps and verdict are those of the last round. */
export interface Verification extends FlowResult {
  corrections: Correction[];
  /** The corrections as a unified diff, or an empty string. */
  diff: string;
  /** Whether the flow passed only with repairs or added steps that are not saved. */
  hasUnsavedRepairs?: boolean;
  /** Sentences for the user, such as why a repair was declined. */
  notes: string[];
}
