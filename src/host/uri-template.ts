import { UriTemplate } from '@modelcontextprotocol/client'
import { parseTemplate } from 'url-template'

/** A template's variables. One after an operator that brings its own separator, as in `{?lang}`, can be left out. */
export function variablesOf(template: string) {
  const all = [...template.matchAll(/\{([+#./;?&]?)([^{}]+)\}/g)].flatMap(([, operator = '', list = '']) =>
    list
      .split(',')
      .map((variable) => ({ name: variable.replace(/[:*].*/, ''), required: ['', '+'].includes(operator) })),
  )
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index)
}

/** RFC 6570. An empty field counts as left out. */
export function expandTemplate(template: string, args: Record<string, unknown>) {
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== ''))
  // Without a prototype, a variable called `constructor` can be left out too.
  return parseTemplate(template).expand(Object.assign(Object.create(null), given))
}

/** The arguments in a URI that fits the template. They are `exact` if they expand to that very URI again. */
export function matchTemplate(template: string, uri: string) {
  try {
    const args = new UriTemplate(template).match(uri)
    return args ? { args, exact: expandTemplate(template, args) === uri } : undefined
  } catch {
    return undefined
  }
}
