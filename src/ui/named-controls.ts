import { createContext } from 'react'

/** The ids of the controls that the open lesson names, as in `[[burst]]`. Any that are usually folded away are shown. */
export const NamedControls = createContext<readonly string[]>([])
