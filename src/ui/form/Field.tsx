import { X } from 'lucide-react'
import { type ReactNode, use, useId, useState } from 'react'
import { formatCount } from '../format.ts'
import { useShowMore } from '../Truncated.tsx'
import { type ControlProps, type FieldProps, FormContext } from './control.ts'
import { ChoiceControl, JsonControl, ManyChoicesControl, NumberControl } from './controls.tsx'
import type { Draft, DraftObject } from './draft.ts'
import { describe, describeEither, warningOf, errorOf, placeholderOf } from './hints.ts'
import { initialDraft } from './initial-args.ts'
import { type Control, MAX_ROWS, pickControl, pickKind } from './pick-control.ts'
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
  const names = [...new Set([...known.keys(), ...value.keys()])]
  const [shown, more] = useShowMore(names.length, MAX_ROWS, 'fields')
  function set(name: string, child: Draft | undefined) {
    const next = new Map(value)
    if (child === undefined) next.delete(name)
    else next.set(name, child)
    onChange(next)
  }
  return (
    <div className="fields">
      {shape.eitherOf.length > 0 && <p className="field-note muted small">{describeEither(shape.eitherOf)}</p>}
      {names.slice(0, shown).map((name) => (
        <Field
          key={name}
          name={name}
          shape={known.get(name) ?? ANYTHING}
          required={shape.required.includes(name)}
          value={value.get(name)}
          onChange={(child) => set(name, child)}
        />
      ))}
      {more && <div className="field-note">{more}</div>}
    </div>
  )
}

type RowProps = FieldProps & { onRemove?: () => void }

function Field({ shape, ...props }: RowProps) {
  return shape.is === 'union' ? <UnionField {...props} shape={shape} /> : <Row {...props} shape={shape} />
}

/** A field that takes several types, with a select that says which one is sent. */
function UnionField({ shape: { variants }, ...props }: RowProps & FieldProps<Shape & { is: 'union' }>) {
  const { name, required, value, onChange } = props
  const [picked, setPicked] = useState<string>()
  const kind = pickKind(variants, value, picked)

  function change(to: string, next: Draft | undefined) {
    setPicked(to)
    onChange(next)
  }
  // The schema's default may be of another type.
  const blank = (to: string) => (required ? initialDraft({ ...variants.get(to)!, keywords: {} }) : undefined)

  return (
    <Row {...props} shape={variants.get(kind)!} onChange={(next) => change(kind, next)}>
      <select
        aria-label={`Type of ${name}`}
        value={kind}
        onChange={({ target }) => change(target.value, blank(target.value))}
      >
        {[...variants.keys()].map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    </Row>
  )
}

function Row({ children, ...props }: RowProps & { children?: ReactNode }) {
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
        {children}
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
      return <Folded {...props}>{(group) => <ListControl {...group} item={control.item} />}</Folded>
    case 'object':
      return <Folded {...props}>{(group) => <ObjectControl {...group} shape={control.shape} />}</Folded>
    case 'json':
    case 'misfit':
      return <JsonControl {...props} />
  }
}

/** In a crowded form, a group is drawn only once it has been opened or edited. */
function Folded({ children, ...props }: ControlProps & { children: (props: ControlProps) => ReactNode }) {
  const { name, value, onChange } = props
  const { crowded } = use(FormContext)
  const [opened, setOpened] = useState(false)
  if (crowded && !opened && (value instanceof Map || Array.isArray(value))) {
    const size = value instanceof Map ? value.size : value.length
    return <AddButton label={`Open ${name}`} note={formatCount(size, 'value')} onClick={() => setOpened(true)} />
  }
  function edit(next: Draft | undefined) {
    setOpened(true)
    onChange(next)
  }
  return children({ ...props, onChange: edit })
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
