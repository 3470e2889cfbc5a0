import { X } from 'lucide-react'
import { useId } from 'react'
import type { ControlProps, FieldProps } from './control.ts'
import { ChoiceControl, JsonControl, ManyChoicesControl, NumberControl } from './controls.tsx'
import type { Draft, DraftObject } from './draft.ts'
import { describe, warningOf, errorOf, placeholderOf } from './hints.ts'
import { initialDraft } from './initial-args.ts'
import { type Control, pickControl } from './pick-control.ts'
import { type Shape, shapeOf } from './shape.ts'
import { SqlControl } from './SqlControl.tsx'
import { TextControl } from './TextControl.tsx'

const ANYTHING = shapeOf({})

interface FieldsProps {
  shape: Shape & { is: 'object' }
  value: DraftObject
  onChange: (value: DraftObject) => void
}

/** A field for each property of the schema, then one for each key that it doesn't know. */
export function Fields({ shape, value, onChange }: FieldsProps) {
  const known = shape.properties()
  function set(name: string, child: Draft | undefined) {
    const next = new Map(value)
    if (child === undefined) next.delete(name)
    else next.set(name, child)
    onChange(next)
  }
  return (
    <div className="fields">
      {[...new Set([...known.keys(), ...value.keys()])].map((name) => (
        <Field
          key={name}
          name={name}
          shape={known.get(name) ?? ANYTHING}
          required={shape.required.includes(name)}
          value={value.get(name)}
          onChange={(child) => set(name, child)}
        />
      ))}
    </div>
  )
}

function Field(props: FieldProps & { onRemove?: () => void }) {
  const { name, shape, required, value, onChange } = props
  const id = useId()
  const control = pickControl(shape, value)
  const error = errorOf(value)
  const problem = error ?? warningAbout(control, props)
  const hint = problem ?? describe(shape)
  const aria = { id, 'aria-describedby': `${id}-hint`, 'aria-required': required, 'aria-invalid': Boolean(problem) }

  const grouped = control.is === 'object' || control.is === 'list'
  const boxed = control.is === 'json' || control.is === 'misfit'
  const removable = value !== undefined && (boxed || (grouped && !required))
  const onRemove = props.onRemove ?? (removable ? () => onChange(undefined) : undefined)

  return (
    <div className="field" data-control={control.is} data-tone={problem && (error ? 'danger' : 'warn')}>
      <div className="field-name">
        <label htmlFor={id}>{name}</label>
        {required && !props.onRemove && (
          <span aria-hidden="true" title="Required" className="muted">
            *
          </span>
        )}
      </div>
      <div className="field-control">
        <ControlFor control={control} {...props} aria={aria} />
        {shape.nullable && shape.is !== 'choice' && !boxed && (
          <button
            type="button"
            className="button"
            aria-label={`Send null as ${name}`}
            aria-pressed={value === null}
            onClick={() => onChange(value !== null ? null : required ? initialDraft(shape) : undefined)}
          >
            <code>null</code>
          </button>
        )}
        {onRemove && (
          <button type="button" className="button quiet" aria-label={`Remove ${name}`} onClick={onRemove}>
            <X />
          </button>
        )}
      </div>
      <div className="field-hint">
        <p id={`${id}-hint`}>{hint}</p>
      </div>
    </div>
  )
}

function warningAbout(control: Control, { shape, value }: FieldProps): string | undefined {
  if (shape === ANYTHING) return 'Not in the schema, and sent all the same.'
  if (control.is === 'misfit') return `The schema asks for the type ${shape.is}.`
  return control.is === 'json' ? undefined : warningOf(shape, value)
}

function ControlFor({ control, ...props }: ControlProps & { control: Control }) {
  switch (control.is) {
    case 'text':
      return <TextControl {...props} />
    case 'sql':
      return <SqlControl {...props} />
    case 'number':
      return <NumberControl {...props} />
    case 'choice':
      return <ChoiceControl {...props} choices={control.choices} />
    case 'choices':
      return <ManyChoicesControl {...props} choices={control.choices} />
    case 'list':
      return <ListControl {...props} item={control.item} />
    case 'object':
      return <ObjectControl {...props} shape={control.shape} />
    case 'json':
    case 'misfit':
      return <JsonControl {...props} />
  }
}

/** Draws fields only once the object has been added, so a recursive schema does not render for ever. */
function ObjectControl({ name, shape, value, onChange, aria }: ControlProps<Shape & { is: 'object' }>) {
  return (
    <div role="group" aria-label={name} aria-describedby={aria['aria-describedby']} className="field-group">
      {value instanceof Map ? (
        <Fields shape={shape} value={value} onChange={onChange} />
      ) : (
        <AddButton
          label={`Add ${name}`}
          note={placeholderOf(shape, value)}
          onClick={() => onChange(initialDraft(shape))}
        />
      )}
    </div>
  )
}

function ListControl({ name, shape, value, onChange, aria, item }: ControlProps & { item: Shape }) {
  const items = Array.isArray(value) ? value : []
  const note = Array.isArray(value) ? (items.length > 0 ? '' : '[]') : placeholderOf(shape, value)
  return (
    <div role="group" aria-label={name} aria-describedby={aria['aria-describedby']} className="field-group fields">
      {items.map((child, at) => (
        <Field
          key={at}
          name={`${name}[${at}]`}
          shape={item}
          required
          value={child}
          onChange={(next = initialDraft(item)) => onChange(items.with(at, next))}
          onRemove={() => onChange(items.toSpliced(at, 1))}
        />
      ))}
      <AddButton label={`Add to ${name}`} note={note} onClick={() => onChange([...items, initialDraft(item)])} />
    </div>
  )
}

function AddButton({ label, note, onClick }: { label: string; note: string; onClick: () => void }) {
  return (
    <div className="row field-add">
      <button type="button" className="button chip" onClick={onClick}>
        {label}
      </button>
      <span className="muted small">{note}</span>
    </div>
  )
}
