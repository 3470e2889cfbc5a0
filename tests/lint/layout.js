// Lint rules that hold the layout which docs/architecture.md describes.
import { dirname, join, relative, sep } from 'node:path'

const CORE = ['db', 'tables', 'dataset', 'servers', 'host', 'sandbox', 'playground', 'evals', 'lessons']

/** What each folder of src/ may import. A path names one file. All may import json-limits.ts. */
const MAY_IMPORT = {
  db: [],
  tables: ['db'],
  dataset: ['db'],
  servers: ['db', 'dataset'],
  host: [],
  sandbox: ['db', 'servers'],
  playground: ['db', 'dataset', 'servers', 'host'],
  evals: ['db', 'dataset', 'host', 'playground', 'servers/registry.ts'],
  lessons: ['host', 'playground', 'evals', 'ui/labels.ts'],
  ui: ['db/reserved-words.ts', 'host/exact-numbers.ts', 'host/failure.ts', 'host/json.ts', 'host/schema.ts'],
  features: [...CORE, 'ui'],
  app: [...CORE, 'ui', 'features'],
  cli: [...CORE, 'plugins'],
  plugins: [...CORE, 'features/offline/manifest.ts'],
}

/** A feature may import those before it, and none after it. */
const FEATURES =
  `engines.ts storage router demo database connections tasks source diagram traffic explore offline models transcript
  page build tables evals experiments compare oauth scene share learn present start embed`.split(/\s+/)

const SRC = join(import.meta.dirname, '../../src')
const partsOf = (file) => relative(SRC, file).split(sep)
const partsOfImport = (context, { value }) => partsOf(join(dirname(context.filename), value))

function faultOf(from, to) {
  const allowed = MAY_IMPORT[from[0]]
  if (!allowed || to[0] === '..' || to[0] === 'json-limits.ts') return undefined
  if (from[0] !== to[0])
    return allowed.includes(to[0]) || allowed.includes(to.join('/'))
      ? undefined
      : `${from[0]}/ may not import ${to[0]}/.`
  if (from[0] !== 'features') return undefined
  if (!FEATURES.includes(from[1])) return `Give ${from[1]} its place among the FEATURES in tests/lint/layout.js.`
  return FEATURES.indexOf(to[1]) > FEATURES.indexOf(from[1]) ? `${from[1]} may not import ${to[1]}.` : undefined
}

const imports = {
  create(context) {
    const from = partsOf(context.filename)
    function check(node) {
      if (!node.source?.value?.startsWith('.') || (from[0] === 'ui' && node.importKind === 'type')) return
      const message = faultOf(from, partsOfImport(context, node.source))
      if (message) context.report({ node, message })
    }
    return { ImportDeclaration: check, ImportExpression: check, ExportNamedDeclaration: check }
  },
}

const ownStore = {
  create(context) {
    const featureOf = (parts) => parts.slice(0, 2).join('/')
    const foreign = new Set()
    return {
      ImportDeclaration({ source, specifiers }) {
        if (featureOf(partsOfImport(context, source)) === featureOf(partsOf(context.filename))) return
        for (const { local } of specifiers) foreign.add(local.name)
      },
      MemberExpression(node) {
        if (node.property.name === 'setState' && foreign.has(node.object.name))
          context.report({ node, message: 'Only its own feature writes a store. Call one of its actions.' })
      },
    }
  },
}

export default { meta: { name: 'layout' }, rules: { imports, 'own-store': ownStore } }
