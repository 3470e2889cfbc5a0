import { types } from '@electric-sql/pglite'

/** Each array type that a server can send or receive, with the type of its elements. Postgres never renumbers them. */
const ARRAYS = [
  [1000, types.BOOL],
  [1003, types.TEXT],
  [1005, types.INT2],
  [1007, types.INT4],
  [1009, types.TEXT],
  [1015, types.VARCHAR],
  [1016, types.INT8],
  [1021, types.FLOAT4],
  [1022, types.FLOAT8],
  [1185, types.TIMESTAMPTZ],
  [1231, types.NUMERIC],
  [199, types.JSON],
  [2951, types.TEXT],
  [3807, types.JSONB],
] as const

/** How both engines turn a value into Postgres's text and back, by the id of its type. */
export function valueTypes() {
  const [serializers, parsers] = [{ ...types.serializers }, { ...types.parsers }]
  for (const [array, element] of ARRAYS) {
    serializers[array] = (value) => types.arraySerializer(value, serializers[element], array)
    parsers[array] = (text) => types.arrayParser(text, parsers[element] ?? String, array)
  }
  return { serializers, parsers }
}
