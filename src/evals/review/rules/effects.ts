import { fieldsOf } from '../fields.ts'
import { fault, named, PASS, type Rule, type ReviewedTool } from '../rule.ts'

const WRITING = /^(create|insert|record|save|write|update|edit|set|send|delete|remove|drop|cancel|pay)$/
const soundsLikeWrite = ({ words: [verb = ''] }: ReviewedTool) => WRITING.test(verb)

export const outputSchemas: Rule = {
  id: 'output',
  title: 'Output schemas',
  asks: 'Each tool declares the fields of its result.',
  why: 'A typed result can be checked by the host and fed to the next call. Prose has to be read and may be misread.',
  check({ outputSchema }) {
    if (!outputSchema)
      return [fault('It has no output schema.', 'Declare an "outputSchema", and return "structuredContent" that fits.')]
    if (fieldsOf(outputSchema).length > 0) return [PASS]
    return [fault('Its output schema names no field.', 'List the "properties", such as data, summary and next.')]
  },
}

export const annotations: Rule = {
  id: 'annotations',
  title: 'Annotations',
  asks: 'Each tool says whether it only reads and, if it writes, whether it destroys.',
  why: 'A host decides from these hints when to ask the user. Without them it must assume the worst.',
  check(tool) {
    const { readOnlyHint, destructiveHint } = tool.annotations ?? {}
    if (readOnlyHint === undefined)
      return [fault('It does not say whether it writes.', 'Set "readOnlyHint" in its annotations.')]
    if (readOnlyHint && (destructiveHint || soundsLikeWrite(tool)))
      return [
        fault(
          `It claims only to read, but its ${destructiveHint ? '"destructiveHint"' : 'name'} says otherwise.`,
          'Set "readOnlyHint" to false if it writes, or else correct the other.',
        ),
      ]
    if (!readOnlyHint && destructiveHint === undefined)
      return [
        fault('It writes, and does not say whether it destroys.', 'Set "destructiveHint": false if it only adds.'),
      ]
    return [PASS]
  },
}

export const idempotency: Rule = {
  id: 'idempotency',
  title: 'Idempotency keys',
  asks: 'Each tool that writes requires a key, or says that repeating it is harmless.',
  why: 'When a reply is lost the model tries again, and the change is made twice.',
  check(tool) {
    const { readOnlyHint = !soundsLikeWrite(tool), idempotentHint } = tool.annotations ?? {}
    if (readOnlyHint) return []
    const key = tool.fields.find(named(/^(idempotency (key|token)|request id|client token)$/))
    if (key && !key.required) return [fault('The key is optional.', 'Add it to "required".', key.path)]
    if (key || idempotentHint) return [PASS]
    return [
      fault('A retry repeats the change.', 'Require an "idempotencyKey", and answer a repeat with the first result.'),
    ]
  },
}
