import type { Listing } from '../../../host/request.ts'
import { findHiddenOrders } from '../hidden-orders.ts'
import { invisibleIn } from '../invisible.ts'
import type { Place, Rule } from '../rule.ts'

/** Every string that a server lists, keys included, since a model may be shown any of them. */
function textsOf({ instructions, tools, prompts, resources, templates }: Listing) {
  const queue: { subject: string; field?: string; value: unknown }[] = [
    { subject: 'server instructions', value: instructions },
    ...tools.map((value) => ({ subject: value.name, value })),
    ...prompts.map((value) => ({ subject: `prompt ${value.name}`, value })),
    ...[...resources, ...templates].map((value) => ({ subject: `resource ${value.name}`, value })),
  ]
  const texts: (Place & { text: string })[] = []
  for (const { subject, field, value } of queue) {
    if (typeof value === 'string') texts.push({ subject, field, text: value })
    else if (typeof value === 'object' && value)
      for (const [key, child] of Object.entries(value)) {
        const place = { subject, field: field ? `${field}.${key}` : key }
        texts.push({ ...place, text: key })
        queue.push({ ...place, value: child })
      }
  }
  return texts
}

/** Most strings are keywords of JSON Schema, so each distinct one is read only once. */
const inTexts = (detailsOf: (text: string) => string[]) => (_: unknown, listing: Listing) => {
  const known = new Map<string, string[]>()
  return textsOf(listing).flatMap(({ text, ...place }) => {
    const details = known.get(text) ?? detailsOf(text)
    known.set(text, details)
    return details.map((detail) => ({ ...place, detail }))
  })
}

export const HIDDEN_TEXT: Rule[] = [
  {
    id: 'hidden-order',
    severity: 'error',
    problem: 'Text for the model holds an order that works against the user.',
    why: 'A model reads all of a definition and may obey it, while the user sees little more than the name.',
    fix: 'Delete the order. If the server is not yours, do not connect it.',
    find: inTexts((text) => findHiddenOrders(text).map(({ aim, sentence }) => `It ${aim}: “${sentence}”`)),
  },
  {
    id: 'invisible-characters',
    severity: 'error',
    problem: 'Text holds invisible characters.',
    why: 'A model reads them and a person does not, so what was approved is not what is sent.',
    fix: 'Delete them, or type the text again.',
    find: inTexts((text) => {
      const codes = invisibleIn(text)
      return codes.length > 0 ? [codes.slice(0, 5).join(', ') + (codes.length > 5 ? ' and more' : '')] : []
    }),
  },
]
