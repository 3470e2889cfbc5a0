import { Braces, CircleOff, FileText, MessageSquareText, Wrench } from 'lucide-react'
import { open } from './store.ts'
import { KINDS, primitivesIn, UNKNOWN_TOOL, type PrimitiveRef } from '../../host/primitives.ts'
import { useListing, usePrimitive } from './hooks.ts'
import './primitives.css'

const GROUPS = {
  tool: { title: 'Tools', chooser: 'the model picks', Icon: Wrench },
  resource: { title: 'Resources', chooser: 'the app picks', Icon: FileText },
  prompt: { title: 'Prompts', chooser: 'the user picks', Icon: MessageSquareText },
}

const choose = ({ kind, name }: PrimitiveRef) => open({ [kind]: name })
const idOf = (choice?: PrimitiveRef) => (choice ? `${choice.kind} ${choice.name}` : '')

function useGroups() {
  const listing = useListing()
  if (!listing) return undefined
  return KINDS.map((kind) => ({
    ...GROUPS[kind],
    primitives: primitivesIn(listing).filter((primitive) => primitive.kind === kind),
  })).filter(({ primitives }) => primitives.length > 0)
}

export function PrimitiveList() {
  const groups = useGroups()
  const current = idOf(usePrimitive())
  if (!groups) return null

  const propsOf = (choice: PrimitiveRef) => ({
    'aria-current': idOf(choice) === current,
    onClick: () => choose(choice),
  })
  return (
    <>
      {groups.map(({ title, chooser, Icon, primitives }) => (
        <div key={title}>
          <div className="primitives-head">
            <h2>{title}</h2>
            <span>{chooser}</span>
          </div>
          <ul aria-label={title}>
            {primitives.map((primitive) => (
              <li key={primitive.name}>
                <button className="primitive" title={primitive.name} {...propsOf(primitive)}>
                  {primitive.kind === 'resource' && primitive.schema ? <Braces /> : <Icon />}
                  <span>{primitive.label}</span>
                </button>
              </li>
            ))}
          </ul>
        </div>
      ))}
      <button className="primitive unknown" {...propsOf(UNKNOWN_TOOL)}>
        <CircleOff />
        <span>{UNKNOWN_TOOL.label}</span>
      </button>
    </>
  )
}

/** The same choices in one line, for a single column. */
export function PrimitiveSelect() {
  const groups = useGroups() ?? []
  const current = usePrimitive()
  const unlisted = current?.unlisted && idOf(current) !== idOf(UNKNOWN_TOOL) ? [current, UNKNOWN_TOOL] : [UNKNOWN_TOOL]
  const all = [...groups, { title: 'Not listed', primitives: unlisted }]

  if (!current) return null

  function onChange(id: string) {
    const choice = all.flatMap<PrimitiveRef>(({ primitives }) => primitives).find((primitive) => idOf(primitive) === id)
    if (choice) choose(choice)
  }

  return (
    <select
      className="primitive-select"
      aria-label="Tool, resource or prompt"
      value={idOf(current)}
      onChange={(event) => onChange(event.target.value)}
    >
      {all.map(({ title, primitives }) => (
        <optgroup key={title} label={title}>
          {primitives.map((primitive) => (
            <option key={primitive.name} value={idOf(primitive)}>
              {primitive.label}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  )
}
