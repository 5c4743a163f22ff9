# Two components: Runtime is the programs with their samples and manual, Development is `core` as a CMake package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME Runtime)
install(TARGETS rigwright-cli rigwright-importer)
# The editor looks for these at ../share/rigwright from its own folder.
cmake_path(SET beside_programs NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/rigwright DESTINATION ${beside_programs})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/rigwright)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/rigwright)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/rigwright RENAME copyright)
install(FILES resources/desktop/rigwright-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(RIGWRIGHT_BUILD_EDITOR)
    install(TARGETS rigwright)
    install(FILES resources/desktop/rigwright.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES resources/desktop/rigwright.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES resources/desktop/rigwright.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES resources/icons/rigwright.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

# The public API is what these headers declare: see docs/installing.md. They need all that they include.
set(waiting
    core/io/importer_location.hpp
    core/io/open_character.hpp
    core/io/save_character.hpp
    core/mapping/detect/auto_map.hpp
    core/pose/poser.hpp
    core/character/skinning.hpp
    core/project/evaluate.hpp
    core/retarget/retarget.hpp
)
set(public_headers)
while(waiting)
    list(POP_FRONT waiting header)
    if(NOT header IN_LIST public_headers)
        list(APPEND public_headers ${header})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
        file(STRINGS ${header} included REGEX "^#include \"")
        list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
        list(APPEND waiting ${included})
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rigwright/${folder} COMPONENT Development)
    endif()
endwhile()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Rigwright)
set_target_properties(rigwright_core PROPERTIES EXPORT_NAME core)
install(TARGETS rigwright_core ${RIGWRIGHT_LAYERS} EXPORT Rigwright
    ARCHIVE COMPONENT Development
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rigwright
)
install(EXPORT Rigwright NAMESPACE Rigwright:: FILE RigwrightTargets.cmake DESTINATION ${package_folder}
    COMPONENT Development
)
configure_package_config_file(cmake/RigwrightConfig.cmake.in RigwrightConfig.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_BINDIR
)
write_basic_package_version_file(RigwrightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/RigwrightConfig.cmake ${PROJECT_BINARY_DIR}/RigwrightConfigVersion.cmake
    DESTINATION ${package_folder} COMPONENT Development
)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/rigwright-dev COMPONENT Development)
