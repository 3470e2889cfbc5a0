import { CHAPTERS } from './course.ts'

const level = (title: string, goal: string, ids: string[]) => ({
  title,
  goal,
  chapters: CHAPTERS.filter(({ id }) => ids.includes(id)),
})

/** How far a server has come. Every chapter belongs to one level, in the course's order. */
export const LEVELS = [
  level('Works', 'A model can reach your data.', ['protocol', 'choose']),
  level('Shaped', 'One server is fit to ship.', ['design', 'guard', 'trust']),
  level('Scales', 'Many servers work as one.', ['scale']),
  level('Governed', 'You decide who may do what.', ['govern']),
]

export type Level = (typeof LEVELS)[number]
