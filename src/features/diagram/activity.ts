import { useEffect, useState } from 'react'
import type { Exchange } from '../../host/exchange.ts'
import { playground } from '../engines.ts'

/** A real call takes milliseconds, so each step is shown for this long to make it visible. */
export const PULSE_MS = 450
/** The first step waits this long, so that a quick call's result is painted first. */
const FIRST_DELAY_MS = 50
/** In a burst, only the latest steps are shown, so that the diagram never trails far behind. */
const BACKLOG = 3

export interface Pulse {
  hop: 'transport' | 'postgres'
  /** On a second hop, the server that this one called. */
  behind?: string
  from: 'client' | 'server'
  label: string
}

interface Activity {
  pulse?: Pulse
  /** Counts pulses, so that two identical pulses in a row are both animated. */
  beat: number
  /** The method of a request that still has no reply. */
  waiting?: string
  querying?: boolean
  /** The server that this one last called, if it has clients of its own. */
  behind?: string
}

/** The activity on one server's connection. It changes at most once per PULSE_MS, however many frames are sent. */
export function useActivity(server: string): Activity {
  const [activity, setActivity] = useState<Activity>({ beat: 0 })

  useEffect(() => {
    const { wire } = playground
    const waiting = new Map<number, string>()
    let queue: Pulse[] = []
    let querying = false
    let lastSeq = 0
    let behind: string | undefined
    let timer: ReturnType<typeof setTimeout> | undefined

    function advance() {
      const pulse = queue.shift()
      const now = {
        pulse,
        waiting: [...waiting.values()].at(-1),
        querying: querying && waiting.size > 0,
        behind: pulse?.behind ?? behind,
      }
      setActivity(({ beat }) => ({ ...now, beat: beat + 1 }))
      timer = pulse && setTimeout(advance, PULSE_MS)
    }

    function show(pulse?: Pulse) {
      if (pulse) queue = [...queue, pulse].slice(-BACKLOG - (behind ? 1 : 0))
      timer ??= setTimeout(advance, FIRST_DELAY_MS)
    }

    function track(exchange: Exchange): Pulse | undefined {
      const { id, client, method, status, kind, request, response, oauth } = exchange
      if (client) behind = exchange.server
      // New code may call no other server.
      else if (method === 'tools/list' && !response) behind = undefined
      if (status === 'waiting' && kind === 'request' && !client) waiting.set(id, method)
      else waiting.delete(id)
      const { seq, from } = response ?? request
      // The steps of a sign-in don't cross the transport.
      if (seq <= lastSeq || (oauth && kind === 'http')) return undefined
      lastSeq = seq
      const label = response ? `${method} ${status.endsWith('-error') ? 'error' : 'result'}` : method
      return { hop: 'transport', behind: client && behind, from, label: label.slice(0, 100) }
    }

    const isOwn = (exchange: Exchange) => (exchange.client ?? exchange.server) === server
    for (const exchange of wire.all()) if (isOwn(exchange)) track(exchange)
    show()
    const stopFrames = wire.subscribe((changed) => changed && isOwn(changed) && show(track(changed)))
    const stopQueries = playground.onQuery((running) => {
      querying = running
      // The database is shared, so a query is attributed to this server only while it is handling a request.
      const isNew = running && !behind && waiting.size > 0 && queue.at(-1)?.hop !== 'postgres'
      show(isNew ? { hop: 'postgres', from: 'client', label: 'SQL' } : undefined)
    })
    return () => {
      stopFrames()
      stopQueries()
      clearTimeout(timer)
    }
  }, [server])

  return activity
}
