-- Opens a clean suite, moves its cancel() behind Stop without saving, and takes the quick fix.

---@param what string
---@param done fun(): boolean
local function await(what, done)
  assert(vim.wait(300000, done, 100), 'timed out waiting for ' .. what)
end

---@return vim.Diagnostic?
local function finding()
  return vim.iter(vim.diagnostic.get(0)):find(function(d) return d.code == 'envteststop' end)
end

---@return string
local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

-- Spares gopls minutes of work that has nothing to do with the rules.
vim.lsp.config('gopls', { settings = { gopls = { staticcheck = false, importsSource = 'off' } } })

vim.cmd.edit(arg[1])
await('gopls', function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
local clean = text()

assert(vim.fn.search([[^\tcancel()$]]) > 0, 'the suite has no cancel')
vim.cmd('move +1')
await('the finding', function() return finding() ~= nil end)
local found = assert(finding())
assert(found.user_data.lsp.relatedInformation, 'the finding has no related places')

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true, context = { only = { 'quickfix' } } })
await('the quick fix', function() return text() == clean end)
await('the finding to go', function() return finding() == nil end)
