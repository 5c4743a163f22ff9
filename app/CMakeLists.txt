add_subdirectory(cli)
if(RIGWRIGHT_BUILD_EDITOR)
    add_subdirectory(editor)
endif()
