std = "luajit"
read_globals = { "love" }
max_line_length = 120
files["tests"] = { std = "+busted", read_globals = { "carom" } }
files["examples"] = { globals = { "love" } }
files["tests/love_driver.lua"] = { globals = { "love" } }
