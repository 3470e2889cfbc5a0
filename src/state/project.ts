/** The learner's code as a project for Node. */
export async function packProject(code: string) {
  const [{ zipProject }, files] = await Promise.all([import('../sandbox/project/zip.ts'), import('virtual:project')])
  return zipProject(files.default, code)
}
