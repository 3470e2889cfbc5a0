import type { ElicitResult } from '@modelcontextprotocol/client'
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker'
import { useState } from 'react'
import type { Elicitation } from './elicitation.ts'
import { ArgsEditor } from '../../ui/form/ArgsEditor.tsx'
import { initialArgs } from '../../ui/form/initial-args.ts'
import { readArgs } from '../../ui/form/read-args.ts'
import { shapeOf } from '../../ui/form/shape.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { formatCount } from '../../ui/format.ts'
import { TruncatedText } from '../../ui/Truncated.tsx'
import './elicitation.css'

const validator = new CfWorkerJsonSchemaValidator()

/** The required fields that are empty or unticked, other than by the server's own default. */
function emptyFields(schema: object, args: Record<string, unknown>): string[] {
  const shape = shapeOf(schema)
  if (shape.is !== 'object') return []
  return [...shape.properties()].flatMap(([name, { keywords }]) => {
    const value = args[name]
    const empty =
      value === false || (typeof value === 'string' && !value.trim()) || (Array.isArray(value) && !value.length)
    return shape.required.includes(name) && (value === undefined || (empty && value !== keywords.default)) ? name : []
  })
}

export default function ElicitationDialog({ elicitation, waiting }: { elicitation: Elicitation; waiting: number }) {
  const { serverName, params, answer } = elicitation
  const schema = 'requestedSchema' in params ? params.requestedSchema : { properties: {} }
  const [text, setText] = useState(() => initialArgs(schema, { withDefaults: true }))
  const [fault, setFault] = useState<{ text: string; message: string; sendAnyway?: () => void }>()
  const cancel = () => answer({ action: 'cancel' })

  // Unlike a call, an answer cannot be sent again, so it is checked first.
  function accept() {
    const read = readArgs(text)
    if (read.is === 'bad') return setFault({ text, message: read.message })
    const { valid, errorMessage } = validator.getValidator(structuredClone(schema))(read.args)
    const send = () => answer({ action: 'accept', content: read.args as ElicitResult['content'] })
    const empty = emptyFields(schema, read.args)
    if (empty.length > 0) {
      // An unticked box may really mean no, so a valid answer can still be sent.
      const message = `Required, but still empty: ${empty.join(', ')}.`
      return setFault({ text, message, sendAnyway: valid ? send : undefined })
    }
    return valid ? send() : setFault({ text, message: errorMessage })
  }

  return (
    <Dialog title={`${serverName} asks`} onClose={cancel}>
      <p className="question-message">
        <TruncatedText text={params.message} />
      </p>
      <ArgsEditor schema={schema} text={text} mode="form" onChange={setText} onSubmit={accept} />
      <p className="muted small">
        This is elicitation: the server asks you, and no model sees the question. Never give a password or a key here.
      </p>
      <div className="question-actions stack">
        {fault?.text === text && (
          <p className="notice small" data-tone="danger" role="alert">
            <strong>Nothing was sent.</strong> {fault.message}{' '}
            {fault.sendAnyway && (
              <button className="button chip" onClick={fault.sendAnyway}>
                Send it empty
              </button>
            )}
          </p>
        )}
        <div className="row">
          <button className="button primary" onClick={accept}>
            Accept
          </button>
          <button className="button" title="Say no" onClick={() => answer({ action: 'decline' })}>
            Decline
          </button>
          <button className="button" title="Leave without choosing" onClick={cancel}>
            Cancel
          </button>
          {waiting > 0 && <span className="muted small push">{formatCount(waiting, 'more question')} waiting</span>}
        </div>
      </div>
    </Dialog>
  )
}
