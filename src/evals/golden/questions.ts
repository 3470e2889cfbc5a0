/** The tenant of the token that the tasks run with. No question is about another. */
export const TENANT = 'north'

/** The wording of the golden questions. The scripted model knows these patterns, and nothing else about a task. */
export const QUESTIONS = {
  biome: 'In which biome does {name} live?',
  height: 'How tall is {name}, in metres?',
  flaws: 'What are the flaws of {name}?',
  weakAgainst: 'What is {name} weak against?',
  ofCategory: 'Which monsters are in the category {category}?',
  rareInHabitat: 'Which monsters of the habitat {habitat} have the rarity {rarity}?',
  countInHabitat: 'How many monsters live in the habitat {habitat}?',
  oldestSighting: `What is the id of the oldest sighting of our tenant, ${TENANT}?`,
  byLooks: "Which monster's appearance is described with the word {word}?",
  byBiome: 'Which monsters live in the biome {biome}?',
  taller: 'Which is taller, {first} or {second}?',
  neighbours: 'Which other monsters share the habitat of {name}?',
  latestBiome: `Take the latest sighting of our tenant, ${TENANT}. What is the biome of its monster?`,
  record: `Record a sighting of {name} at {place}. How many sightings of it does our tenant, ${TENANT}, then have?`,
  tallest: 'Which monster is the tallest of all?',
  weakTo: 'Which monsters are weak against {target}?',
  improvement: 'How many improvement points has {name} spent in all?',
  mastery: 'How many abilities in the whole bestiary have the mastery {mastery}?',
  reporters: `How many different people have reported sightings for our tenant, ${TENANT}?`,
  homeWeather: 'How many degrees Celsius is it in the biome of {name}?',
} as const

export type QuestionKind = keyof typeof QUESTIONS

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never
export type Subjects<Kind extends QuestionKind> = Record<Placeholders<(typeof QUESTIONS)[Kind]>, string>

export interface Question {
  kind: QuestionKind
  subjects: Record<string, string>
}

export const fillQuestion = ({ kind, subjects }: Question) =>
  QUESTIONS[kind].replace(/\{(\w+)\}/g, (_, name: string) => subjects[name] ?? '')

const tidy = (text: string) =>
  text
    .replace(/\s+/g, ' ')
    .replace(/ ?([?!][ ?!]*|\. ?)$/, '')
    .trim()

/** Finds the pattern that a question matches, and the text in its placeholders. `checkQuestion` checks that text. */
export function recognise(question: string): Question | undefined {
  if (question.length > 1000) return undefined
  for (const kind of Object.keys(QUESTIONS) as QuestionKind[]) {
    const pattern = tidy(QUESTIONS[kind])
      .replaceAll('.', '\\.')
      .replaceAll(',', ',?')
      .replaceAll("'", "['’]")
      .replace(/\{(\w+)\}/g, '(?<$1>.+?)')
    const match = new RegExp(`^${pattern}$`, 'i').exec(tidy(question))
    if (match) return { kind, subjects: { ...match.groups } }
  }
  return undefined
}
