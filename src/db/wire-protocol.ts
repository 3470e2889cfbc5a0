import { messages, protocol, type PGlite } from '@electric-sql/pglite'
import { truncate, LimitedRows } from './limited-rows.ts'
import { DatabaseError } from './database.ts'

// PGlite's own `query` converts values and fetches every row. Postgres's wire protocol gives its own text instead,
// a few rows at a time, and needs no rewriting of the SQL, so that positions in errors stay correct.

const { serialize, Parser } = protocol
const TEXT = 25
const COPY_BYTES = 2 ** 20
const NO_OUTPUT = new Blob()
const NO_RESPONSE = 'the statement ended without an answer'
/** `COPY … FROM STDIN` would wait for ever without this answer. After any other statement, Postgres ignores it. */
const NO_INPUT = serialize.copyFail('there is no input to copy from here')

/** Runs any number of statements, and returns the last result. */
export async function runScript(pg: PGlite, sql: string): Promise<LimitedRows> {
  const exchange = new Exchange(pg)
  await exchange.send(new Uint8Array([...serialize.query(sql), ...NO_INPUT]))
  return exchange.result()
}

/** Runs one statement, and stops fetching at the limits. Postgres itself refuses a second statement. */
export async function runStatement(pg: PGlite, sql: string): Promise<LimitedRows> {
  const exchange = new Exchange(pg)
  const nextRows = () => serialize.execute({ rows: exchange.batchSize })
  await exchange.send(serialize.parse({ text: sql }), serialize.bind(), serialize.describe({ type: 'P' }), nextRows())
  while (exchange.wantsMore) await exchange.send(nextRows())
  await exchange.send(serialize.sync())
  return exchange.result()
}

/** Runs SQL of any length, and gives what a `COPY … TO STDOUT` wrote. `input` feeds a `COPY … FROM STDIN`. */
export async function runBulk(pg: PGlite, sql: string, input?: Blob): Promise<Blob> {
  const request = [serialize.query(sql)]
  for (let at = 0; input && at < input.size; at += COPY_BYTES)
    request.push(serialize.copyData(await input.slice(at, at + COPY_BYTES).arrayBuffer()).slice())
  request.push(input ? serialize.copyDone() : NO_INPUT)
  const joined = new Uint8Array(request.reduce((sum, { length }) => sum + length, 0))
  request.reduce((at, part) => (joined.set(part, at), at + part.length), 0)

  const parser = new Parser()
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  let output = ''
  let error: DatabaseError | undefined
  let answered = false
  await pg.execProtocolRawStream(joined, {
    syncToFs: false,
    onRawData: (bytes) =>
      parser.parse(bytes.slice(), (message) => {
        if (message instanceof messages.CopyDataMessage) output += decoder.decode(message.chunk)
        else if (message instanceof messages.DatabaseError) error ??= toDatabaseError(message)
        else answered ||= message.name === 'commandComplete' || message.name === 'emptyQuery'
      }),
  })
  if (error) throw error
  if (!answered) throw new Error(NO_RESPONSE)
  return output ? new Blob([output]) : NO_OUTPUT
}

/** Sends protocol messages to Postgres, and collects the result or error from its responses. */
class Exchange {
  #parser = new Parser()
  #result = new LimitedRows()
  #error?: DatabaseError
  /** The state of the latest statement. It stays `open` if the engine crashed without sending an error. */
  #state: 'open' | 'suspended' | 'complete' = 'open'

  constructor(private readonly pg: PGlite) {}

  get wantsMore() {
    return this.#state === 'suspended' && !this.#result.truncated && !this.#error
  }

  get batchSize() {
    return this.#result.batchSize
  }

  async send(...requests: Uint8Array[]) {
    if (this.wantsMore) this.#state = 'open'
    for (const request of requests) {
      let responded = false
      await this.pg.execProtocolRawStream(request, {
        syncToFs: false,
        onRawData: (bytes) => {
          responded = true
          this.#parser.parse(bytes.slice(), (message) => this.#read(message))
        },
      })
      // After an error, Postgres ignores everything up to the next Sync.
      if (!responded && !this.#error) throw new Error(NO_RESPONSE)
    }
  }

  result(): LimitedRows {
    if (this.#error) throw this.#error
    if (this.#state === 'open') throw new Error(NO_RESPONSE)
    return this.#result
  }

  #read(message: messages.BackendMessage) {
    if (message instanceof messages.DataRowMessage) this.#result.add(message.fields)
    else if (message instanceof messages.RowDescriptionMessage) this.#begin(new LimitedRows(message.fields))
    else if (message instanceof messages.CopyDataMessage)
      this.#result.add([new TextDecoder().decode(message.chunk).replace(/\n$/, '')])
    else if (message instanceof messages.DatabaseError) this.#error ??= toDatabaseError(message)
    else if (message.name === 'copyOutResponse') this.#begin(new LimitedRows([{ name: 'copy', dataTypeID: TEXT }]))
    else if (message.name === 'portalSuspended') this.#state = 'suspended'
    else if (message.name === 'emptyQuery')
      this.#error = new DatabaseError('sql', 'There is no statement to run: the SQL is empty, or only a comment.')
    else if (message.name === 'commandComplete') {
      // Two completions in a row: the second statement had no rows to describe.
      if (this.#state === 'complete') this.#result = new LimitedRows()
      this.#state = 'complete'
    }
  }

  #begin(result: LimitedRows) {
    this.#result = result
    this.#state = 'open'
  }
}

export const SEVERAL_STATEMENTS = 'Only one statement is allowed in a call. Send each statement on its own.'

export function toDatabaseError({
  message,
  code,
  position,
  hint,
  detail,
  routine,
  where,
}: Pick<
  messages.DatabaseError,
  'message' | 'code' | 'position' | 'hint' | 'detail' | 'routine' | 'where'
>): DatabaseError {
  if (code === '42601' && routine === 'exec_parse_message')
    return new DatabaseError('sql', SEVERAL_STATEMENTS, { code })
  // An error can quote a value, and a value can be any size.
  const short = (text: string) => truncate(text, 2_000)
  const copyLine = /^COPY .*?, line (\d+)/.exec(where ?? '')?.[1]
  return new DatabaseError('sql', short(message), {
    code,
    ...(copyLine && { copyLine: Number(copyLine) }),
    ...(position && { position: Number(position) }),
    ...(hint && { hint: short(hint) }),
    ...(detail && { detail: short(detail) }),
  })
}
