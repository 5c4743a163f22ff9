add_executable(rigwright WIN32 main.cpp)
target_link_libraries(rigwright PRIVATE rigwright_widgets rigwright_program)
target_compile_definitions(rigwright PRIVATE RIGWRIGHT_VERSION="${PROJECT_VERSION}")
add_dependencies(rigwright rigwright_sample_files)

# Help looks for the manual where it is once installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/rigwright)
foreach(entry docs README.md CHANGELOG.md CONTRIBUTING.md)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${entry} ${PROJECT_BINARY_DIR}/share/doc/rigwright/${entry}
        SYMBOLIC RESULT needs_privileges_on_windows
    )
endforeach()
