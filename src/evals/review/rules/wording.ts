import { fault, isFreeText, named, PASS, wordsOf, type Rule } from '../rule.ts'

const VAGUE = /^(do|run|exec|execute|call|handle|process|manage|get|set|my|tool|data|info|stuff|thing|action|\d+)$/

export const names: Rule = {
  id: 'names',
  title: 'Names',
  asks: 'Each tool has a valid name of its own, of two words or more.',
  why: 'A model picks a tool by its name first, often among the tools of several servers.',
  check({ name, words }, all) {
    if (!/^[\w.-]{1,128}$/.test(name))
      return [fault('Hosts may refuse this name.', 'Use 1 to 128 ASCII letters, digits, "_", "-" or ".".')]
    if (all.filter((other) => other.words.join() === words.join()).length > 1)
      return [fault('Another tool has the same words in its name.', 'Merge the two, or name what sets each apart.')]
    if (words.length < 2 || words.every((word) => VAGUE.test(word)))
      return [
        fault('The name does not say both what it does and to what.', 'Join a verb and a noun, as in getOrderById.'),
      ]
    return [PASS]
  },
}

export const descriptions: Rule = {
  id: 'descriptions',
  title: 'Descriptions',
  asks: 'Each tool has three words more than its name, and each field that is no enum has a description.',
  why: 'Descriptions are the only manual that a model gets. What they leave out, it guesses.',
  check: ({ description = '', words, fields }) => [
    wordsOf(description).filter((word) => !words.includes(word)).length >= 3
      ? PASS
      : fault(
          description.trim() ? 'The description adds little to the name.' : 'The tool has no description.',
          'Say what it returns, and when to choose it over its neighbours.',
        ),
    ...fields
      .filter((field) => !field.isItem)
      .map(({ description, limited, types, path }) =>
        description.trim() || (types.includes('string') && limited('string'))
          ? PASS
          : fault('The field has no description.', 'Add a "description" with its meaning, unit or an example.', path),
      ),
  ],
}

const takesCode = named(/(^| )(sql|command|cmd|script|graphql|cypher)$/)
const picksJob = named(/^(action|operation|op)$/)
const MOST_FIELDS = 10

export const narrow: Rule = {
  id: 'narrow',
  title: 'Least privilege',
  asks: `Each tool does one job: it takes no code, no choice of action and at most ${MOST_FIELDS} arguments.`,
  why: 'Whoever steers the model, a planted note included, can do all that the tool can.',
  check({ fields }) {
    const code = fields
      .filter(isFreeText)
      .find(
        (field) => takesCode(field) || /\b(sql (query|statement)|shell command|code to run)/i.test(field.description),
      )
    if (code)
      return [
        fault(
          'The model writes code for the server to run.',
          'Offer a tool for each task, and keep the code inside.',
          code.path,
        ),
      ]
    const job = fields.find(picksJob)
    if (job)
      return [fault('One tool does several jobs.', 'Make a tool of each action, to allow or deny by itself.', job.path)]
    const count = fields.filter(({ path, name }) => path === name).length
    return [count > MOST_FIELDS ? fault(`It takes ${count} arguments.`, 'Split it by task.') : PASS]
  },
}

const BUDGET = { tool: 300, server: 5000 }

export const tokenCost: Rule = {
  id: 'tokens',
  title: 'Token cost',
  asks: `Each definition fits in ${BUDGET.tool} tokens, and in an even share of ${BUDGET.server} for the server.`,
  why: 'Every definition is sent again on every turn, whether or not the tool is used.',
  check({ tokens }, all) {
    const budget = Math.min(BUDGET.tool, Math.floor(BUDGET.server / all.length))
    const fix = budget < BUDGET.tool ? 'Offer fewer tools, or shorten this one.' : 'Move long notes to a resource.'
    return [tokens > budget ? fault(`It costs about ${tokens} tokens, against a budget of ${budget}.`, fix) : PASS]
  },
}
