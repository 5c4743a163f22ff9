add_executable(rigwright WIN32 main.cpp)
target_link_libraries(rigwright PRIVATE rigwright_widgets)
target_compile_definitions(rigwright PRIVATE RIGWRIGHT_VERSION="${PROJECT_VERSION}")
add_dependencies(rigwright rigwright_sample_files)
