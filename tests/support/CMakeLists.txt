add_library(rigwright_test_support STATIC
    mapped_figure.cpp
    random.cpp
    scratch_folder.cpp
)
target_link_libraries(rigwright_test_support PUBLIC Rigwright::core Catch2::Catch2 rapidcheck)
target_precompile_headers(rigwright_test_support PRIVATE ${RIGWRIGHT_COMMON_HEADERS} <catch2/catch.hpp> <random>)

add_library(rigwright_test_main STATIC main.cpp)
target_link_libraries(rigwright_test_main PUBLIC Catch2::Catch2)

configure_file(project_paths.hpp.in project_paths.hpp)
target_include_directories(rigwright_test_support PUBLIC ${PROJECT_BINARY_DIR})
