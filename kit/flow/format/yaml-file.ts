import { statSync } from 'node:fs';
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import { messageOf, plainError, readTextFile, shortPath } from '../../common/index.ts';
import { mainProblem, type Path } from './main-problem.ts';
import { cutText, syntaxHint } from './yaml-mistakes.ts';

const MOST_BYTES = 5_000_000;

export interface Place {
  /** The absolute path of the file. */
  file: string;
  line: number;
  column: number;
}

export const describePlace = ({ file, line }: Place): string => `${shortPath(file)}:${line}`;

/** Reads the text of a YAML file, up to a size limit. `kind` names the file in errors. */
export function readYaml(path: string, kind: string): string {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MOST_BYTES)
    throw plainError(`Cannot read the ${kind} ${shortPath(path)}: it has more than ${MOST_BYTES / 1e6} MB.`);
  return readTextFile(path, kind);
}

/** A YAML file that knows where each of its values stands. */
export class YamlFile {
  readonly path: string;
  readonly text: string;
  readonly document: Document.Parsed;
  readonly #lines = new LineCounter();

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    this.document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, logLevel: 'error' });
    const fence = /^(```|~~~)/m.exec(text);
    if (fence && this.document.errors.length > 0)
      this.#failAt(
        fence.index,
        `this line is a Markdown fence. Remove the lines with ${fence[1]}, and any text around them.`,
      );
    const [error] = [...this.document.errors, ...this.document.warnings];
    if (error) {
      const [offset] = error.pos;
      const cause = error.code === 'MULTIPLE_DOCS' ? 'a file holds one document' : error.message;
      const lines = text.split('\n', this.#lines.linePos(offset).line);
      this.#failAt(offset, `${cause}.${syntaxHint(error, lines)}`);
    }
    const cut = cutText(this.document, text);
    if (cut) this.#failAt(cut.offset, cut.problem);
  }

  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    let content: unknown;
    try {
      content = withNumbersAsWritten(this.document.clone()).toJS();
      JSON.stringify(content);
    } catch (error) {
      this.fail([], error instanceof TypeError ? 'an alias refers to itself.' : `${messageOf(error)}.`);
    }
    return this.check(schema, content ?? {}, []);
  }

  /** Checks the `value` that stands at `path`. */
  check<Schema extends z.ZodType>(schema: Schema, value: unknown, path: Path): z.output<Schema> {
    const { success, data, error } = schema.safeParse(value, { reportInput: true });
    if (success) return data;
    const problem = mainProblem(error.issues, path);
    this.fail(problem.path, problem.message);
  }

  fail(path: Path, problem: string): never {
    throw plainError(`${describePlace(this.placeOf(path))}: ${problem}`);
  }

  /** Returns the node at `path`, following any alias. */
  nodeAt(path: Path): Node | undefined {
    const { node, isWhole } = this.#walk(path);
    return isWhole ? node : undefined;
  }

  /** Returns the line and column of `path`, or of its nearest ancestor if the path does not exist. */
  placeOf(path: Path): Place {
    const { line, col } = this.#lines.linePos(this.#walk(path).offset);
    return { file: this.path, line: Math.max(line, 1), column: col };
  }

  #failAt(offset: number, problem: string): never {
    throw plainError(`${shortPath(this.path)}:${this.#lines.linePos(offset).line}: ${problem}`);
  }

  #walk(path: Path): { node?: Node; offset: number; isWhole: boolean } {
    let node: Node | undefined = this.document.contents ?? undefined;
    let offset = node?.range?.[0] ?? 0;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
      const child: unknown = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? child;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
      if (!isNode(child)) return { node, offset, isWhole: false };
      node = isAlias(child) ? child.resolve(this.document) : child;
    }
    return { node, offset, isWhole: true };
  }
}

/** Keeps numbers such as the barcode `0123` or the price `1.50` as text, except under `json` and `body`. */
function withNumbersAsWritten(document: Document): Document {
  visit(document, {
    Scalar(_, node, parents) {
      const isJson = parents.some((up) => isPair(up) && isScalar(up.key) && /^(json|body)$/.test(String(up.key.value)));
      if (!isJson && node.value !== null && node.source !== undefined && String(node.value) !== node.source)
        node.value = node.source;
    },
  });
  return document;
}
