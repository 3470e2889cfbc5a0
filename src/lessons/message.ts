type Values = Record<string, string | number | undefined | Message>

/** A reference to an entry under `## Messages` in the Markdown, with the values for its blanks. */
export class Message {
  constructor(
    readonly id: string,
    readonly values: Values,
  ) {}
}

/** Write the id and the values' names literally: a test reads them from the source, and compares them with the Markdown. */
export const message = (id: string, values: Values = {}) => new Message(id, values)

/** The words of the messages, by id. */
export type Messages = Record<string, string>

export const BLANK = /\{\{\s*(\w+)\s*\}\}/g

export function formatMessage({ id, values }: Message, messages: Messages): string {
  return (messages[id] ?? id).replace(BLANK, (_, name: string) => {
    const value = values[name]
    return value instanceof Message ? formatMessage(value, messages) : String(value)
  })
}
