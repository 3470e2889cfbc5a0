import { completable, type GetPromptResult, type McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Database } from '../../db/database.ts'
import { completeName, monsterName } from './names.ts'

const say = (...lines: string[]): GetPromptResult => ({
  messages: [{ role: 'user', content: { type: 'text', text: lines.join('\n') } }],
})

export function registerPrompts(server: McpServer, db: Database) {
  server.registerPrompt(
    'prompt://ragmonsters/answering-style',
    { title: 'Answering style', description: 'How to word answers.' },
    () =>
      say(
        'Answer like a field guide: the answer first, then at most three sentences of support.',
        'Use only what the tools returned, and name the source that they give.',
        'If the bestiary does not say, say that. Never invent a monster or a figure.',
      ),
  )

  server.registerPrompt(
    'prompt://ragmonsters/disambiguation',
    { title: 'Disambiguation', description: 'For unclear requests.' },
    () =>
      say(
        'If a name fits several monsters, list them and ask which one I mean.',
        'If getMonsterByName suggests a single name, use it, and tell me that you did.',
        'Before recordSighting, ask me for whichever of the monster, the place and the note is missing.',
      ),
  )

  const monster = completable(monsterName.describe("The monster's name."), (typed) => completeName(db, typed))
  server.registerPrompt(
    'prompt://ragmonsters/weakness-analysis',
    {
      title: 'Weakness analysis',
      description: 'Plans how to face a monster.',
      argsSchema: z.object({ monster }),
    },
    ({ monster }) =>
      say(
        `Work out how to face the monster named ${JSON.stringify(monster)}.`,
        '1. Call getMonsterByName, and note its weakness, flaws and weakAgainst.',
        '2. Call searchMonsters with the words of its weaknesses and the part "powers", to find monsters that could counter it.',
        '3. Call compareMonsters on it and the most promising of those.',
        '4. Give a plan in three points. Mark which parts are from the bestiary, and which are your own inference.',
      ),
  )
}
