import { formatMessage, message, type Message, type Messages } from './message.ts'

/** The errors that the SDK and Postgres give for beginners' usual mistakes, each with a clearer message. */
const COMMON_ERRORS: [RegExp, (error: string, group: string) => Message][] = [
  [
    /Invalid (?:tools\/call result|result for)[^]*expected string, received (\w+)[^]*/,
    (_, type) => message('text-not-string', { type }),
  ],
  // Each browser words this error differently.
  [/^(?=.*undefined).*['".](content|is)['"].*/, (error) => message('missing-return', { error })],
  [/bind message supplies.*/, (error) => message('missing-parameter', { error })],
]

export const explainCommonErrors = (got: string, messages: Messages) =>
  COMMON_ERRORS.reduce(
    (text, [pattern, explain]) =>
      text.replace(pattern, (error, group) => formatMessage(explain(error, group), messages)),
    got,
  )
