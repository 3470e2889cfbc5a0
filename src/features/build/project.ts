import { create } from 'zustand'

export const useProject = create(() => ({ packed: 0 }))

/** The learner's code as a project for Node. */
export async function packProject(code: string) {
  const [{ zipProject }, files] = await Promise.all([import('../../sandbox/project/zip.ts'), import('virtual:project')])
  const zip = zipProject(files.default, code)
  useProject.setState(({ packed }) => ({ packed: packed + 1 }))
  return zip
}
