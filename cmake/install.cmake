# What `cmake --install` and the .deb hold, besides the module.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})

function(describe form file destination)
  set(output ${PROJECT_BINARY_DIR}/described/${file})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/described
    COMMAND lob run --trust ${PROJECT_SOURCE_DIR}/packaging/describe.lua --set form=${form} > ${output}
    DEPENDS lob packaging/describe.lua
    VERBATIM)
  add_custom_target(describe_${form} ALL DEPENDS ${output})
  install(FILES ${output} DESTINATION ${destination})
endfunction()

describe(man lob.1 ${CMAKE_INSTALL_MANDIR}/man1)
describe(bash lob ${share}/bash-completion/completions)
describe(zsh _lob ${share}/zsh/vendor-completions)
describe(fish lob.fish ${share}/fish/vendor_completions.d)

install(TARGETS lob)
install(FILES packaging/lob.desktop DESTINATION ${share}/applications)
install(FILES packaging/lob.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(DIRECTORY examples DESTINATION ${share}/lob)
install(FILES scripts/types/lob.lua DESTINATION ${share}/lob/types)
install(FILES ${PROJECT_BINARY_DIR}/web/player.html ${PROJECT_BINARY_DIR}/web/engine.js DESTINATION ${share}/lob/web
        OPTIONAL) # for lob pack, once ./dev web has built them
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The lob project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "physics sandbox that you script in Lua")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Flies, collides and aims bodies, with exact flight and impact times.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter | fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-wqy-microhei)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS lua5.4)
include(CPack)
