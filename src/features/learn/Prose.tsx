import Markdown from 'markdown-to-jsx/react'
import { memo, type ComponentProps } from 'react'
import { figureAt } from '../../lessons/figures.ts'
import { FigureView } from './FigureView.tsx'
import './prose.css'

const Link = (props: ComponentProps<'a'>) => (
  <a {...props} {...(props.href?.startsWith('http') && { target: '_blank', rel: 'noreferrer' })} />
)

function Image({ src = '', alt }: ComponentProps<'img'>) {
  const figure = figureAt(src)
  return figure ? <FigureView figure={figure} label={alt} /> : alt
}

const OPTIONS = { disableParsingRawHTML: true, overrides: { a: Link, img: Image, h2: 'h3' } } as const
const BLOCK = { ...OPTIONS, forceBlock: true, wrapper: null }
const INLINE = { ...OPTIONS, forceInline: true }

/** Markdown with paragraphs and lists. */
export const Prose = memo(function Prose({ text }: { text: string }) {
  return (
    <div className="prose">
      <Markdown options={BLOCK}>{text}</Markdown>
    </div>
  )
})

/** One line of Markdown. */
export const Phrase = ({ text }: { text: string }) => (
  <span className="phrase">
    <Markdown options={INLINE}>{text}</Markdown>
  </span>
)
