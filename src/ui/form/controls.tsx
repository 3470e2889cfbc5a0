import { verbatim } from '../editor/verbatim.ts'
import { type ControlProps, useSubmitOnEnter } from './control.ts'
import { printDraft, toDraft, RawInput } from './draft.ts'
import { placeholderOf } from './hints.ts'
import type { Choice } from './shape.ts'

const START_OF_A_NUMBER = /^[-+]?\d*(\.\d*)?((?<=\d)e[-+]?\d*)?$/i

/** Not `type="number"`, which reports `-` and `1e` as empty and drops letters without a word. */
export function NumberControl({ shape, value, onChange, aria }: ControlProps) {
  const { minimum } = shape.keywords
  // A phone's number pad has no minus sign.
  const pad = shape.is === 'integer' && typeof minimum === 'number' && minimum >= 0
  return (
    <input
      {...aria}
      {...verbatim}
      inputMode={pad ? 'numeric' : undefined}
      value={value instanceof RawInput ? value.text : typeof value === 'string' ? value : ''}
      placeholder={placeholderOf(shape, value)}
      onKeyDown={useSubmitOnEnter()}
      onChange={({ target: { value: text } }) =>
        onChange(START_OF_A_NUMBER.test(text.trim()) ? new RawInput('number', text) : text)
      }
    />
  )
}

export function ChoiceControl({
  shape,
  required,
  value,
  onChange,
  aria,
  choices,
}: ControlProps & { choices: Choice[] }) {
  const json = value === undefined ? '' : printDraft(value)
  const yesOrNo = choices.length === 2 && choices.every(({ label }) => label === 'true' || label === 'false')
  if (yesOrNo && required && typeof value === 'boolean') {
    return <input {...aria} type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
  }
  return (
    <select
      {...aria}
      className={json ? undefined : 'muted'}
      value={choices.find((choice) => choice.json === json)?.label ?? (json && `other: ${json}`)}
      onChange={({ target }) => {
        const choice = choices[target.selectedIndex - (required && json ? 0 : 1)]
        onChange(choice && toDraft(choice.value))
      }}
    >
      {!(required && json) && <option value="">{placeholderOf(shape, undefined)}</option>}
      {choices.map(({ json, label }) => (
        <option key={json} value={label}>
          {label}
        </option>
      ))}
      {json && !choices.some((choice) => choice.json === json) && <option value={`other: ${json}`}>{json}</option>}
    </select>
  )
}

/** An optional field with more check boxes than this is folded. */
const FEW_CHOICES = 5

export function ManyChoicesControl({
  name,
  required,
  value,
  onChange,
  aria,
  choices,
}: ControlProps & { choices: Choice[] }) {
  const picked = Array.isArray(value) ? value : []
  function toggle(choice: Choice, on: boolean) {
    const next = on ? [...picked, toDraft(choice.value)] : picked.filter((item) => printDraft(item) !== choice.json)
    onChange(next.length > 0 || required ? next : undefined)
  }
  const boxes = (
    <div role="group" aria-label={name} aria-describedby={aria['aria-describedby']} className="row">
      {choices.map((choice) => (
        <label key={choice.json} className="field-option">
          <input
            type="checkbox"
            checked={picked.some((item) => printDraft(item) === choice.json)}
            onChange={({ target }) => toggle(choice, target.checked)}
          />
          {choice.label}
        </label>
      ))}
      {picked.length === 0 && value !== undefined && <code className="muted">{printDraft(value)}</code>}
    </div>
  )
  if (required || choices.length <= FEW_CHOICES) return boxes
  return (
    <details className="field-choices">
      <summary className={value === undefined ? 'muted' : undefined}>
        <span className="visually-hidden">{name}: </span>
        {value === undefined ? `left out (${choices.length} choices)` : printDraft(value)}
      </summary>
      {boxes}
    </details>
  )
}

/** For whatever has no better control. The text goes into the arguments just as it was typed. */
export function JsonControl({ value, onChange, aria }: ControlProps) {
  return (
    <textarea
      {...aria}
      {...verbatim}
      className="field-json"
      value={value === undefined ? '' : printDraft(value)}
      placeholder="left out (JSON)"
      onChange={({ target }) => onChange(new RawInput('json', target.value))}
    />
  )
}
