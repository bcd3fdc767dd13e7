import { dirname, resolve } from 'node:path';
import { fillTag } from '../format/patterns.ts';
import { type Part, shown } from '../format/template.ts';
import * as runtime from '../runtime/index.ts';
import { type Context, Expression, type Operation } from '../steps/expression.ts';

/** `textOf` returns the text that a part of a template stands for. */
export type EvaluationContext = Partial<Context> & { textOf?: (part: Part) => string };

/** Makes the calls that an expression stands for, and returns the result. */
export function evaluate<Value>(expression: Expression<Value> | Value, context: EvaluationContext = {}): Value {
  const { textOf = (part) => shown([part]) } = context;

  function resultOf(operation: Operation): unknown {
    switch (operation.kind) {
      case 'context':
        return context[operation.name];
      case 'call':
        return invoke(runtime, operation.name, operation.args);
      case 'method':
        return invoke(valueIn(operation.owner) as object, operation.name, operation.args);
      case 'function':
        return () => valueIn(operation.result);
      case 'template':
        return operation.tag ? fillTag(operation.tag, operation.parts, textOf) : operation.parts.map(textOf).join('');
      case 'path':
        return resolve(dirname(operation.flowFile), operation.parts.map(textOf).join(''));
    }
  }

  function invoke(owner: object, name: string, args: unknown[]): unknown {
    return Reflect.apply(Reflect.get(owner, name), owner, args.map(valueIn));
  }

  function valueIn(argument: unknown): unknown {
    if (argument instanceof Expression) return resultOf(argument.operation);
    if (Array.isArray(argument)) return argument.map(valueIn);
    if (!argument || Object.getPrototypeOf(argument) !== Object.prototype) return argument;
    return Object.fromEntries(Object.entries(argument).map(([key, item]) => [key, valueIn(item)]));
  }

  return valueIn(expression) as Value;
}
