rockspec_format = "3.0"
package = "lob"
version = "dev-1"
source = { url = "git+file://." } -- `luarocks make` builds the checkout that it is run in
description = {
  summary = "Exact flight, collisions and aiming, without lob's window or pictures",
  detailed = "Needs CMake, pkg-config, and the development files of Qhull and cminpack.",
  license = "MIT",
}
supported_platforms = { "linux" }
dependencies = { "lua >= 5.4, < 5.5" }
build = {
  type = "cmake",
  variables = { LOB_PROGRAM = "OFF", LOB_MODULE_DIR = "$(LIBDIR)", LUA_INCLUDE_DIRS = "$(LUA_INCDIR)" },
  copy_directories = {},
}
