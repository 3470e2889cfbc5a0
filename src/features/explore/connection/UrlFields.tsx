import type { ComponentProps } from 'react'
import { verbatim } from '../../../ui/editor/verbatim.ts'
import './connect-form.css'

/** A server's address and token, inside a `.connect-form`. */
export const UrlFields = ({ url, token }: Record<'url' | 'token', ComponentProps<'input'>>) => (
  <>
    <label>
      Address
      <input {...verbatim} required inputMode="url" placeholder="http://127.0.0.1:3001/mcp" {...url} />
    </label>
    <label>
      Bearer token
      <input type="password" autoComplete="off" placeholder="or leave empty to sign in" {...token} />
    </label>
  </>
)
