import type { ReactNode } from 'react'
import type { SignInStep } from '../../playground/oauth/steps.ts'

const CLAIMS = {
  iss: 'who issued it',
  aud: 'the one server that it is for',
  sub: 'the user',
  scope: 'the roles that it gives',
  tenant: 'goes to row-level security',
  exp: 'expires at',
}

const asText = (value: unknown) =>
  [value]
    .flat()
    .map((each) => (typeof each === 'string' ? each : JSON.stringify(each)))
    .join(' ')

function Field({ name, value, note }: { name: string; value: unknown; note?: string }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <code>{asText(value)}</code> {note && <span className="muted">{note}</span>}
      </dd>
    </div>
  )
}

export function StepView({ step, children }: { step: SignInStep; children?: ReactNode }) {
  const { title, text, fields, claims, showsClaims } = step
  return (
    <>
      <p>
        <b>{title}.</b> {text}
      </p>
      {children}
      <dl className="oauth-fields">
        {Object.entries(fields).map(([name, value]) => (
          <Field key={name} name={name} value={value} />
        ))}
        {showsClaims &&
          Object.entries(CLAIMS).map(([name, note]) => (
            <Field
              key={name}
              name={name}
              value={claims?.[name]}
              note={name === 'exp' ? `${note} ${new Date(claims!.exp! * 1000).toLocaleTimeString('en')}` : note}
            />
          ))}
      </dl>
    </>
  )
}
