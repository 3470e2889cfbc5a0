import { Braces, CircleOff, FileText, MessageSquareText, Wrench } from 'lucide-react'
import { open } from './store.ts'
import { KINDS, primitivesIn, UNKNOWN_TOOL, type PrimitiveRef } from '../../host/primitives.ts'
import { useListing, useOffer } from './hooks.ts'
import './offers.css'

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
    offers: primitivesIn(listing).filter((offer) => offer.kind === kind),
  })).filter(({ offers }) => offers.length > 0)
}

export function OfferList() {
  const groups = useGroups()
  const current = idOf(useOffer())
  if (!groups) return null

  const propsOf = (choice: PrimitiveRef) => ({
    'aria-current': idOf(choice) === current,
    onClick: () => choose(choice),
  })
  return (
    <>
      {groups.map(({ title, chooser, Icon, offers }) => (
        <div key={title}>
          <div className="offers-head">
            <h2>{title}</h2>
            <span>{chooser}</span>
          </div>
          <ul aria-label={title}>
            {offers.map((offer) => (
              <li key={offer.name}>
                <button className="offer" title={offer.name} {...propsOf(offer)}>
                  {offer.kind === 'resource' && offer.schema ? <Braces /> : <Icon />}
                  <span>{offer.label}</span>
                </button>
              </li>
            ))}
          </ul>
        </div>
      ))}
      <button className="offer unknown" {...propsOf(UNKNOWN_TOOL)}>
        <CircleOff />
        <span>{UNKNOWN_TOOL.label}</span>
      </button>
    </>
  )
}

/** The same choices in one line, for a single column. */
export function OfferSelect() {
  const groups = useGroups() ?? []
  const current = useOffer()
  const unlisted = current?.unlisted && idOf(current) !== idOf(UNKNOWN_TOOL) ? [current, UNKNOWN_TOOL] : [UNKNOWN_TOOL]
  const all = [...groups, { title: 'Not listed', offers: unlisted }]

  if (!current) return null

  function onChange(id: string) {
    const choice = all.flatMap<PrimitiveRef>(({ offers }) => offers).find((offer) => idOf(offer) === id)
    if (choice) choose(choice)
  }

  return (
    <select
      className="offer-select"
      aria-label="Tool, resource or prompt"
      value={idOf(current)}
      onChange={(event) => onChange(event.target.value)}
    >
      {all.map(({ title, offers }) => (
        <optgroup key={title} label={title}>
          {offers.map((offer) => (
            <option key={offer.name} value={idOf(offer)}>
              {offer.label}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  )
}
