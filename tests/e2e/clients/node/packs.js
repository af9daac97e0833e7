// Downloads every resource pack on offer, a chunk at a time, and reports each as "pack_downloaded".

// A UUID is sent as two little-endian halves, which bedrock-protocol reads as they lie.
function nameOf (pack) {
  const hex = Buffer.from(pack.uuid.replaceAll('-', ''), 'hex').swap64().toString('hex')
  return `${hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}_${pack.version}`
}

function downloadPacks (client, emit) {
  const downloads = new Map()
  let missing = 0

  function answer (status, name, ids) {
    client.write('resource_pack_client_response', {
      response_status: status, response_status_name: name, resourcepackids: ids
    })
  }

  function askForMore (id) {
    const { info, chunks } = downloads.get(id)
    if (chunks.length < info.chunk_count) {
      client.write('resource_pack_chunk_request', { pack_id: id, chunk_index: chunks.length })
      return
    }
    emit('pack_downloaded', { id, hash: info.hash, archive: Buffer.concat(chunks) })
    if (--missing === 0) answer('have_all_packs', 'downloadingfinished')
  }

  client.on('resource_packs_info', ({ texture_packs: packs }) => {
    client.write('client_cache_status', { enabled: false })
    missing = packs.length
    if (missing) answer('send_packs', 'downloading', packs.map(nameOf))
    else answer('have_all_packs', 'downloadingfinished')
  })
  client.on('resource_pack_data_info', (info) => {
    downloads.set(info.pack_id, { info, chunks: [] })
    askForMore(info.pack_id)
  })
  client.on('resource_pack_chunk_data', (chunk) => {
    downloads.get(chunk.pack_id).chunks.push(chunk.payload)
    askForMore(chunk.pack_id)
  })
  client.on('resource_pack_stack', () => answer('completed', 'resourcepackstackfinished'))
}

module.exports = { downloadPacks }
