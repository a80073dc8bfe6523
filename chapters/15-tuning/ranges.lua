-- Reads ranges of large values, and writes nothing.
return {
  name = "ranges",
  load = function(ctx)
    for item = ctx.thread, ctx.items - 1, ctx.threads do
      kv.put(bench.key(item), bench.value(4096))
    end
  end,
  run = function(ctx)
    local first = math.random(0, ctx.items - 100)
    assert(kv.count(bench.key(first), nil, 100) == 100, "a range is short")
  end,
}
