import { expose } from 'comlink'
import { getLanguageService, type Position, TextDocument } from 'vscode-json-languageservice'

function open(text: string, schema: object = {}) {
  // Nothing is fetched: a remote schema is taken to allow anything.
  const service = getLanguageService({ schemaRequestService: async () => '{}' })
  service.configure({ allowComments: false, schemas: [{ uri: 'page:/schema', fileMatch: ['*'], schema }] })
  const document = TextDocument.create('page:/text.json', 'json', 1, text)
  return { service, document, json: service.parseJSONDocument(document) }
}

const jsonService = {
  async check(text: string, schema?: object) {
    const { service, document, json } = open(text, schema)
    // What breaks the schema is only a warning, since it can still be sent.
    return service.doValidation(document, json, { schemaValidation: 'warning', schemaRequest: 'ignore' })
  },
  async complete(text: string, position: Position, schema?: object) {
    const { service, document, json } = open(text, schema)
    const list = await service.doComplete(document, position, json)
    return list?.items.filter(({ label }) => label !== '$schema') ?? []
  },
}

export type JsonService = typeof jsonService

expose(jsonService)
