import type { Figure } from './figure.ts'

const FIGURES = import.meta.glob<Figure>('./figures/*.ts', { eager: true, import: 'default' })

/** A lesson shows `figures/cursor.ts` with `![What it shows, in words](figure:cursor)`. */
export const FIGURE = /!\[([^\]]*)\]\((figure:[^)]*)\)/g

export const figureAt = (address: string) => FIGURES[`./figures/${address.replace(/^figure:/, '')}.ts`]
