// Loaded into the server before the bin. Its clock runs fast, so that the rate limit lets 10,000 calls through.
const realNow = Date.now
let ahead = 0
Date.now = () => realNow() + (ahead += 1_001)

process.on('SIGUSR2', async () => {
  // Finalizers run between collections, and free more.
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc()
    await new Promise((resolve) => setTimeout(resolve, 50))
  }
  console.error(JSON.stringify({ event: 'memory', ...process.memoryUsage() }))
})
