# C libraries round sin, pow and the like differently, and glibc's even depend on the processor. A browser's build has
# musl's, so the desktop takes the same ones out of musl's archive. In the program they stand in for the system's, for
# Lua too. Sets elementary_object, which is empty if there is no musl.
set(elementary sin cos sincos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 pow)
find_file(MUSL_ARCHIVE libc.a PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-musl /usr/lib/musl/lib
                                    /usr/${CMAKE_SYSTEM_PROCESSOR}-linux-musl/lib64 NO_DEFAULT_PATH)
if(NOT MUSL_ARCHIVE)
  message(WARNING "musl's libc.a was not found, so the last bits of results may differ from a browser's")
  return()
endif()

set(elementary_object ${PROJECT_BINARY_DIR}/elementary.o)
list(TRANSFORM elementary PREPEND -Wl,--undefined= OUTPUT_VARIABLE wanted)
list(TRANSFORM elementary PREPEND --keep-global-symbol= OUTPUT_VARIABLE kept)
add_custom_command(
  OUTPUT ${elementary_object}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -Wl,-z,noexecstack ${wanted} ${MUSL_ARCHIVE} -o ${elementary_object}
  COMMAND ${CMAKE_OBJCOPY} ${kept} ${elementary_object}
  DEPENDS ${MUSL_ARCHIVE}
  VERBATIM)
