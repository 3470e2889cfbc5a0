// The shapes that a lesson's figure is made of. A unit is a pixel in the narrowest lesson panel.

export const FIGURE_WIDTH = 336

type Tone = 'accent' | 'ok' | 'danger'

export interface Box {
  is: 'box'
  /** The centre. */
  x: number
  y: number
  width: number
  height: number
  /** A name, and then any notes. */
  lines: string[]
  tone?: Tone
  /** Marks what is absent or unused, or a boundary around other boxes. */
  dashed?: boolean
}

export interface Arrow {
  is: 'arrow'
  from: Box
  to: Box
  label?: string
  tone?: Tone
  /** Moves it to its own left, so that an arrow and its reply lie side by side. */
  shift?: number
}

export interface Line {
  is: 'line'
  from: [x: number, y: number]
  to: [x: number, y: number]
  tone?: Tone
}

export interface Caption {
  is: 'caption'
  x: number
  y: number
  text: string
  tone?: Tone
}

export type Shape = Box | Arrow | Line | Caption

export interface Figure {
  height: number
  shapes: Shape[]
}

/** Shapes are drawn in order, so put a boundary before what it holds. */
export const figure = (height: number, ...shapes: Shape[]): Figure => ({ height, shapes })

/** A box that fits its text, in which `\n` starts a note. */
export function box(x: number, y: number, text: string, style: Partial<Box> = {}): Box {
  const lines = text.split('\n')
  const width = 16 + Math.max(...lines.map(({ length }, at) => length * (at === 0 ? 7.8 : 6.2)))
  return { is: 'box', x, y, lines, width, height: 12 + 15 * lines.length, ...style }
}

export function arrow(from: Box, to: Box, label?: string, style: Partial<Arrow> = {}): Arrow {
  return { is: 'arrow', from, to, label, ...style }
}

/** An arrow to each box from the one before it. */
export const chain = (boxes: Box[], style?: Partial<Arrow>) =>
  boxes.slice(1).map((to, at) => arrow(boxes[at]!, to, undefined, style))

export const line = (from: Line['from'], to: Line['to'], tone?: Tone): Line => ({ is: 'line', from, to, tone })

export const caption = (x: number, y: number, text: string, tone?: Tone): Caption => ({
  is: 'caption',
  x,
  y,
  text,
  tone,
})
