import { PGlite } from '@electric-sql/pglite'

const [db, sql] = await Promise.all([PGlite.create(), fetch('data.sql').then((response) => response.text())])
await db.exec(sql)
const name = new URLSearchParams(location.search).get('name')
const { rows } = await db.query('SELECT * FROM ragmonsters.monsters WHERE lower(name) = lower($1)', [name])
document.querySelector('section').textContent = Object.values(rows[0]).join(' ')
