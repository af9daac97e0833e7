// Who the bot says that it is, in its Login and in a NetherNet offer.

const crypto = require('node:crypto')
const jwt = require('jsonwebtoken')

// Log in with a token from a sign-in service, where the library would sign its own.
function useToken (client, token) {
  client.once('session', () => {
    client.options.offline = false
    client.multiplayerToken = token
  })
}

function selfSigned ({ publicKey, privateKey }) {
  const cpk = publicKey.export({ format: 'der', type: 'spki' }).toString('base64')
  return { privateKey, token: jwt.sign({ cpk }, privateKey, { algorithm: 'ES384' }) }
}

// `whose` is "own", "none", or "other" for a key that is not the Login's.
function offerIdentity (client, whose) {
  if (whose === 'none') return undefined
  if (whose === 'other') return selfSigned(crypto.generateKeyPairSync('ec', { namedCurve: 'secp384r1' }))
  const token = client.multiplayerToken
  return token ? { privateKey: client.ecdhKeyPair.privateKey, token } : selfSigned(client.ecdhKeyPair)
}

module.exports = { offerIdentity, useToken }
