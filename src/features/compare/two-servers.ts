import { defineTask } from '../../evals/golden/task.ts'
import { weatherIn } from '../../servers/weather/server.ts'

/** No server can answer this alone, so it is offered in Compare and is no part of the golden suite. */
export const TWO_SERVERS = defineTask('two-servers', {
  skill: 'two servers',
  question: 'homeWeather',
  subjects: 'SELECT name FROM monsters',
  async expected(truth, { name }) {
    const [biome] = await truth.column('SELECT biome FROM monsters WHERE name = $1', name)
    return biome === undefined ? { is: 'none' } : { is: 'number', number: weatherIn(biome.trim()).celsius }
  },
})
