import type { Lesson } from '../../lessons/course.ts'

export function Sources({ sources: { spec, talk } }: Pick<Lesson, 'sources'>) {
  return (
    <div className="lesson-sources small muted">
      {spec.map(({ title, url }) => (
        <p key={url}>
          In the specification:{' '}
          <a href={url} target="_blank" rel="noreferrer">
            {title}
          </a>
        </p>
      ))}
      {talk && <p>From Horacio González’s talk: {talk}</p>}
    </div>
  )
}
