import { Braces, ChevronRight, CircleOff, FileText, MessageSquareText, Wrench } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { open } from './store.ts'
import { KINDS, primitivesIn, UNKNOWN_TOOL, type PrimitiveRef } from '../../host/primitives.ts'
import { useListing, usePrimitive } from './hooks.ts'
import './primitives.css'

const GROUPS = {
  tool: { title: 'Tools', chooser: 'the model picks', Icon: Wrench },
  resource: { title: 'Resources', chooser: 'the app picks', Icon: FileText },
  prompt: { title: 'Prompts', chooser: 'the user picks', Icon: MessageSquareText },
}

const FEW_TOOLS = 3

const choose = ({ kind, name }: PrimitiveRef) => open({ [kind]: name })
const idOf = (choice?: PrimitiveRef) => (choice ? `${choice.kind} ${choice.name}` : '')

function useGroups() {
  const listing = useListing()
  if (!listing) return undefined
  return KINDS.map((kind) => ({
    kind,
    ...GROUPS[kind],
    primitives: primitivesIn(listing).filter((primitive) => primitive.kind === kind),
  })).filter(({ primitives }) => primitives.length > 0)
}

/** With `folds`, a server that has many tools shows its resources and prompts only once they are asked for. */
export function PrimitiveList({ folds = false }) {
  const groups = useGroups()
  const current = usePrimitive()
  if (!groups) return null
  const crowded = folds && groups.some(({ kind, primitives }) => kind === 'tool' && primitives.length > FEW_TOOLS)

  const propsOf = (choice: PrimitiveRef) => ({
    'aria-current': idOf(choice) === idOf(current),
    onClick: () => choose(choice),
  })
  return (
    <>
      {groups.map(({ kind, title, chooser, Icon, primitives }) => {
        const list = (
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
        )
        return crowded && kind !== 'tool' ? (
          <Fold key={kind} inUse={kind === current?.kind}>
            <summary className="primitives-head">
              <h2>
                <ChevronRight aria-hidden /> {title} ({primitives.length})
              </h2>
              <span>{chooser}</span>
            </summary>
            {list}
          </Fold>
        ) : (
          <div key={kind}>
            <div className="primitives-head">
              <h2>{title}</h2>
              <span>{chooser}</span>
            </div>
            {list}
          </div>
        )
      })}
      <button className="primitive unknown" {...propsOf(UNKNOWN_TOOL)}>
        <CircleOff />
        <span>{UNKNOWN_TOOL.label}</span>
      </button>
    </>
  )
}

/** Opens when something in it is chosen, and then stays open, so that the list doesn't move under the pointer. */
function Fold({ inUse, children }: { inUse: boolean; children: ReactNode }) {
  const [opened, setOpened] = useState(false)
  return (
    <details open={inUse || opened} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
      {children}
    </details>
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
