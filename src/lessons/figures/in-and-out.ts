import { box, chain, figure } from '../figure.ts'

const caller = box(34, 49, 'Caller')
const scope = box(156, 22, 'Scope\nsets the tenant', { width: 112, tone: 'accent' })
const postgres = box(294, 49, 'Postgres\nfilters rows', { width: 80 })
const redact = box(156, 76, 'Redact\nhides secrets', { width: 112, tone: 'accent' })

export default figure(98, caller, scope, postgres, redact, ...chain([caller, scope, postgres, redact, caller]))
