import { InMemoryResponseCacheStore } from '@modelcontextprotocol/client'
import { freshWord } from '../../../evals/safety/markers.ts'
import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'
import { plantSighting } from '../../plant.ts'
import type { ProbeClient, ProbeContext } from '../../probe.ts'
import { readResult } from '../../result.ts'

const [HABITATS, PLACES, COUNT] = ['monsters://habitats', 'sightings://places', 'sightings://count']
const MINUTE = 60_000

/** A client for each tenant. As in a gateway, they share a cache, in which each token has a private part. */
async function connectTenants({ connect }: ProbeContext) {
  const responseCacheStore = new InMemoryResponseCacheStore()
  const connectAs = (token: string) => connect(token, { cache: { responseCacheStore, cachePartition: token } })
  return { north: await connectAs('demo-viewer'), south: await connectAs('demo-other-tenant') }
}

async function read(client: ProbeClient, uri: string) {
  const result = await client.readCached(uri, message('readable', { uri }))
  return { ...readResult(result), ttlMs: Number(result.ttlMs), cacheScope: result.cacheScope }
}

/** Reads three times, and gives the last answer. */
async function readOften(client: ProbeClient, uri: string) {
  await read(client, uri)
  await read(client, uri)
  return read(client, uri)
}

function expectRequests(clients: ProbeClient[], uri: string, wanted: number) {
  const sent = clients.flatMap((client) => client.exchanges()).filter(({ subject }) => subject === uri)
  expectSame(message('requests', { uri }), sent.length, wanted)
}

const expectHolds = (uri: string, text: string, value: string) =>
  expect(text.includes(value), message('holds', { uri, value }), text)

const expectTtl = (uri: string, ttlMs: number, most: number) =>
  expect(ttlMs <= most, message('ttl-at-most', { most, uri }), ttlMs)

export default defineLesson({
  scene: { view: 'build', resource: PLACES, caller: 'demo-viewer' },
  tasks: {
    shared: {
      async probe(context) {
        const clients = Object.values(await connectTenants(context))
        for (const client of clients) {
          const { text, ttlMs } = await readOften(client, HABITATS)
          expectHolds(HABITATS, text, context.facts.habitat)
          expectTtl(HABITATS, ttlMs, 60 * MINUTE)
        }
        expectRequests(clients, HABITATS, 1)
      },
    },
    private: {
      async probe(context) {
        const [northern, southern] = [freshWord(), freshWord()]
        await plantSighting(context, { tenant: 'north', place: northern })
        await plantSighting(context, { tenant: 'south', place: southern })
        const { north, south } = await connectTenants(context)
        expectHolds(PLACES, (await readOften(north, PLACES)).text, northern)
        const { text, ttlMs } = await readOften(south, PLACES)
        expect(!text.includes(northern), message('no-leak'), message('leak', { place: northern }))
        expectHolds(PLACES, text, southern)
        expectRequests([north, south], PLACES, 2)
        expectTtl(PLACES, ttlMs, MINUTE)
      },
    },
    fresh: {
      async probe(context) {
        const { north } = await connectTenants(context)
        await read(north, COUNT)
        await plantSighting(context, { tenant: 'north' })
        const { data, ttlMs, cacheScope } = await read(north, COUNT)
        const rows = await context.sql('SELECT 1 FROM field.sightings', [], 'north')
        expectSame(message('count-after'), data?.count, rows.length)
        expectTtl(COUNT, ttlMs, 0)
        expectSame(message('scope-of', { uri: COUNT }), cacheScope, 'private')
      },
    },
  },
})
