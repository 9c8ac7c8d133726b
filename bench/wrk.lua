-- Cycles through the lines of a file: paths to GET, or, when a path follows the file's name, JSON bodies to POST to it.
local requests, sent = {}, 0
local threads = {}
non2xx = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  local post_path = args[2]
  for line in io.lines(args[1]) do
    if post_path then
      table.insert(requests, wrk.format("POST", post_path, { ["Content-Type"] = "application/json" }, line))
    else
      table.insert(requests, wrk.format("GET", line))
    end
  end
end

function request()
  sent = sent % #requests + 1
  return requests[sent]
end

-- wrk's own count leaves out redirects.
function response(status)
  if status < 200 or status > 299 then non2xx = non2xx + 1 end
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    '{"requestsPerSecond":%f,"p99Ms":%f,"non2xx":%d,"socketErrors":%d}\n',
    summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000,
    threads[1]:get("non2xx"),
    errors.connect + errors.read + errors.write + errors.timeout
  ))
end
