import { messages, protocol, type PGlite } from '@electric-sql/pglite'
import { clip, Cut } from './cut.ts'
import { DatabaseError, LIMITS } from './database.ts'

// PGlite's own `query` converts values and fetches every row. Postgres's wire protocol gives its own text instead,
// a few rows at a time, and needs no rewriting of the SQL, so that positions in errors stay true.

const { serialize, Parser } = protocol
const TEXT = 25
const MOST_ROWS_AT_ONCE = 16
const SILENCE = 'the statement ended without an answer'
/** `COPY … FROM STDIN` would wait for ever without this answer. After any other statement, Postgres ignores it. */
const NO_INPUT = serialize.copyFail('there is no input to copy from here')

/** Runs any number of statements, and gives the last result. */
export async function runScript(pg: PGlite, sql: string): Promise<Cut> {
  const answer = new Answer(pg)
  await answer.ask(new Uint8Array([...serialize.query(sql), ...NO_INPUT]))
  return answer.result()
}

/** Runs one statement, and stops fetching at the limits. Postgres itself refuses a second statement. */
export async function runStatement(pg: PGlite, sql: string): Promise<Cut> {
  const answer = new Answer(pg)
  const nextRows = () => serialize.execute({ rows: answer.batchSize })
  await answer.ask(serialize.parse({ text: sql }), serialize.bind(), serialize.describe({ type: 'P' }), nextRows())
  while (answer.wantsMore) await answer.ask(nextRows())
  await answer.ask(serialize.sync())
  return answer.result()
}

class Answer {
  #parser = new Parser()
  #cut = new Cut()
  #error?: DatabaseError
  /** How the latest statement ended. It stays `open` when the engine broke down without a word. */
  #ending: 'open' | 'suspended' | 'complete' = 'open'

  constructor(private readonly pg: PGlite) {}

  get wantsMore() {
    return this.#ending === 'suspended' && !this.#cut.truncated && !this.#error
  }

  /** Small at first, since a row can be any size. It never reaches past the row that shows the limit was met. */
  get batchSize() {
    const { length } = this.#cut.rows
    return Math.min(length + 1, MOST_ROWS_AT_ONCE, LIMITS.rows + 1 - length)
  }

  async ask(...requests: Uint8Array[]) {
    if (this.wantsMore) this.#ending = 'open'
    for (const request of requests) {
      let heard = false
      await this.pg.execProtocolRawStream(request, {
        syncToFs: false,
        onRawData: (bytes) => {
          heard = true
          this.#parser.parse(bytes.slice(), (message) => this.#read(message))
        },
      })
      // After an error, Postgres rightly ignores everything up to the next Sync.
      if (!heard && !this.#error) throw new Error(SILENCE)
    }
  }

  result(): Cut {
    if (this.#error) throw this.#error
    if (this.#ending === 'open') throw new Error(SILENCE)
    return this.#cut
  }

  #read(message: messages.BackendMessage) {
    if (message instanceof messages.DataRowMessage) this.#cut.add(message.fields)
    else if (message instanceof messages.RowDescriptionMessage) this.#begin(new Cut(message.fields))
    else if (message instanceof messages.CopyDataMessage)
      this.#cut.add([new TextDecoder().decode(message.chunk).replace(/\n$/, '')])
    else if (message instanceof messages.DatabaseError) this.#error ??= refusal(message)
    else if (message.name === 'copyOutResponse') this.#begin(new Cut([{ name: 'copy', dataTypeID: TEXT }]))
    else if (message.name === 'portalSuspended') this.#ending = 'suspended'
    else if (message.name === 'emptyQuery')
      this.#error = new DatabaseError('sql', 'There is no statement to run: the SQL is empty, or only a comment.')
    else if (message.name === 'commandComplete') {
      // Two completions in a row: the second statement had no rows to describe.
      if (this.#ending === 'complete') this.#cut = new Cut()
      this.#ending = 'complete'
    }
  }

  #begin(cut: Cut) {
    this.#cut = cut
    this.#ending = 'open'
  }
}

export const SEVERAL_STATEMENTS = 'Only one statement is allowed in a call. Send each statement on its own.'

export function refusal({ message, code, position, hint, detail, routine }: messages.DatabaseError): DatabaseError {
  if (code === '42601' && routine === 'exec_parse_message')
    return new DatabaseError('sql', SEVERAL_STATEMENTS, { code })
  // An error can quote a value, and a value can be any size.
  const short = (text: string) => clip(text, 2_000)
  return new DatabaseError('sql', short(message), {
    code,
    ...(position && { position: Number(position) }),
    ...(hint && { hint: short(hint) }),
    ...(detail && { detail: short(detail) }),
  })
}
