/* These functions fit the matcher's weights, by a softmax regression over each case's candidates. */

import { FEATURES, type Likeness, type Weights } from '../../kit/flow/match/likeness.ts';

/** The features of one case's candidates. The first row is the answer. */
export type Example = number[][];

const RIVALS = 40;
const STEPS = 300;
const STEP_SIZE = 2;
/** This pulls the weights towards zero, so that a feature has to help in many cases. */
const DECAY = 0.001;

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** Keeps the answer and its closest rivals under equal weights, since the other candidates teach nothing. */
export function exampleOf(candidates: Likeness[], answer: number): Example {
  const rows = candidates.map((likeness) => FEATURES.map((feature) => likeness[feature] ?? 0));
  const right = rows.splice(answer, 1);
  return [...right, ...rows.sort((a, b) => sum(b) - sum(a)).slice(0, RIVALS)];
}

/** Returns the weights, none below zero, that make the answers likeliest. It uses gradient descent with momentum. */
export function fit(examples: Example[]): Weights {
  let weights = FEATURES.map(() => 1);
  let speed = FEATURES.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight) => -DECAY * weight);
    for (const rows of examples) {
      const odds = rows.map((row) => Math.exp(row.reduce((total, value, at) => total + value * (weights[at] ?? 0), 0)));
      const total = sum(odds);
      rows.forEach((row, index) => {
        const error = (Number(index === 0) - (odds[index] ?? 0) / total) / examples.length;
        for (let at = 0; at < row.length; at++) slope[at] = (slope[at] ?? 0) + error * (row[at] ?? 0);
      });
    }
    speed = speed.map((old, at) => 0.9 * old + STEP_SIZE * (slope[at] ?? 0));
    weights = weights.map((weight, at) => Math.max(0, weight + (speed[at] ?? 0)));
  }
  return Object.fromEntries(FEATURES.map((feature, at) => [feature, Number(weights[at]?.toFixed(1))])) as Weights;
}
