import { clickToResult, domainKinds, query } from '../calls.ts'
import type { Bench } from '../group.ts'

export default (bench: Bench) =>
  clickToResult(bench, {
    ...domainKinds(bench.dataset.monsters),
    'SQL, 1 row': query('count(*) FROM monsters'),
    'SQL, 50 rows': query('* FROM abilities LIMIT 50'),
    'SQL, 500 rows': query('* FROM abilities, flaws LIMIT 500'),
    'SQL, 90 kB in one cell': query(`repeat('ten bytes ', 9000)`),
  })
