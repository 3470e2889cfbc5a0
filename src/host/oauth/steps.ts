/** The steps of a sign-in, in order. The first two are MCP requests that the server refused. */
export const OAUTH_STEPS = {
  challenge: {
    label: 'Challenge',
    meaning: 'The server refuses a request that has no valid token, and the client sets out to get one.',
  },
  'step-up': {
    label: 'Step-up',
    meaning: 'The token is valid but allows too little, so the server names the scope that this request needs.',
  },
  'resource-metadata': {
    label: 'Resource metadata',
    meaning: 'The client asks the MCP server which authorization server issues its tokens.',
  },
  'server-metadata': {
    label: 'Authorization server metadata',
    meaning: 'The client asks the authorization server where to register, send the user and get a token.',
  },
  register: {
    label: 'Registration',
    meaning: 'The client gives its name and the address that users come back to, and gets a client id.',
  },
  authorize: {
    label: 'Authorization',
    meaning: 'The user’s browser takes the hash of a secret (PKCE) to the consent page, and brings back a code.',
  },
  token: {
    label: 'Token',
    meaning: 'The client trades the code, and the secret behind that hash, for an access token to this server.',
  },
  refresh: {
    label: 'Refresh',
    meaning: 'The client trades its refresh token for a new access token, without asking the user.',
  },
}

export type OAuthStep = keyof typeof OAUTH_STEPS
