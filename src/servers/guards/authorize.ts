import type { Guard } from '../toolkit/guard.ts'
import { refuse, ROLES } from '../toolkit/tool.ts'

/** Each role may do all that the roles before it may. */
export const authorize: Guard = ({ tool, caller }, next) => {
  const needed = tool.role ?? 'guest'
  if (ROLES.indexOf(caller.role) >= ROLES.indexOf(needed)) return next()
  return refuse(
    'forbidden',
    `${tool.name} needs the role ${needed}, and yours is ${caller.role}. Ask the user to connect with a token that has it.`,
  )
}
