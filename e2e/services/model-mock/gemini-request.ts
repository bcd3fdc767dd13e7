/* What Gemini's generateContent accepts, from the types of its SDK and from public reports of its errors. */

import * as z from 'zod';
import { inspectImage } from './image.ts';
import type { Question } from './script.ts';

export const GENERATE_ROUTE = /\/gemini\/v1(?:beta)?\/models\/([^/:]+):generateContent$/;

const WITHOUT_THINKING = /^(gemma-[1-3]|gemini-(1|2\.0))/;

const inlineData = z.strictObject({
  mimeType: z.enum(['image/png', 'image/jpeg', 'image/webp', 'image/heic', 'image/heif']),
  data: z.string().refine(inspectImage, 'Unable to process input image'),
});

const part = z
  .object({ text: z.string().optional(), inlineData: inlineData.optional() })
  .refine(
    ({ text, inlineData }) => (text === undefined) !== (inlineData === undefined),
    'a part holds exactly one kind of data',
  );

const unchecked = z.unknown().optional();

/** `responseSchema` is a subset of OpenAPI. JSON Schema goes in `responseJsonSchema`. */
const openApiSchema = z
  .looseObject({})
  .refine(
    (schema) => !/"(additionalProperties|\$schema|\$ref|const)":/.test(JSON.stringify(schema)),
    'Unknown name in the response schema',
  );

const thinkingConfig = z
  .strictObject({
    thinkingLevel: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['minimal', 'low', 'medium', 'high', 'xhigh']))
      .optional(),
    thinkingBudget: z.int().min(-1).optional(),
    includeThoughts: z.boolean().optional(),
  })
  .refine(
    ({ thinkingLevel, thinkingBudget }) => thinkingLevel === undefined || thinkingBudget === undefined,
    'You can only set only one of thinking budget and thinking level',
  );

const generationConfig = z
  .strictObject({
    responseMimeType: z.enum(['text/plain', 'application/json', 'text/x.enum']).optional(),
    responseSchema: openApiSchema.optional(),
    responseJsonSchema: z.looseObject({}).optional(),
    maxOutputTokens: z.int().positive().optional(),
    temperature: z.number().min(0).max(2).optional(),
    candidateCount: unchecked,
    mediaResolution: unchecked,
    seed: unchecked,
    stopSequences: unchecked,
    thinkingConfig: thinkingConfig.optional(),
    topK: unchecked,
    topP: unchecked,
  })
  .refine(
    ({ responseSchema, responseJsonSchema, responseMimeType = 'text/plain' }) =>
      !(responseSchema ?? responseJsonSchema) || responseMimeType !== 'text/plain',
    'A response schema needs a response mime type other than text/plain',
  );

const body = z.strictObject({
  contents: z.array(z.strictObject({ role: z.enum(['user', 'model']).optional(), parts: z.array(part).min(1) })).min(1),
  generationConfig: generationConfig.optional(),
  safetySettings: unchecked,
  systemInstruction: unchecked,
  toolConfig: unchecked,
  tools: unchecked,
});

export async function readGeminiRequest(request: Request): Promise<Question> {
  const { contents, generationConfig } = body.parse(await request.json());
  const model = GENERATE_ROUTE.exec(new URL(request.url).pathname)?.[1] ?? '';
  const thinking = generationConfig?.thinkingConfig;
  if (thinking && WITHOUT_THINKING.test(model)) throw new Error('Thinking is not supported by this model');
  if (thinking?.thinkingLevel && model.startsWith('gemini-2'))
    throw new Error('Thinking level is not supported for this model');
  const parts = contents.flatMap((turn) => turn.parts);
  return {
    model,
    thinking: thinking?.thinkingLevel ?? thinking?.thinkingBudget,
    prompt: parts.flatMap(({ text }) => text ?? []).join('\n'),
    images: parts.flatMap(({ inlineData }) =>
      inlineData ? { mediaType: inlineData.mimeType, base64: inlineData.data } : [],
    ),
  };
}
