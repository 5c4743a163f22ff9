find_package(Threads REQUIRED)

add_executable(rigwright-importer main.cpp import_watchdog.cpp)
target_link_libraries(rigwright-importer PRIVATE rigwright_formats rigwright_program Threads::Threads ${LIBUV})
target_precompile_headers(rigwright-importer REUSE_FROM rigwright_basics)

# `importRig` starts this program, so whatever links Rigwright::core has it built too.
add_dependencies(rigwright_core rigwright-importer)
