import { isBuiltIn } from '../servers/registry.ts'

/** A gateway puts its server's name before a tool's, as in `weather_getWeather`. */
export function withoutPrefix(name: string) {
  const [server = '', ...rest] = name.split('_')
  return rest.length > 0 && isBuiltIn(server) ? rest.join('_') : name
}
