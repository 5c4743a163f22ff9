add_library(rigwright_test_support STATIC
    random.cpp
    scratch_folder.cpp
)
target_link_libraries(rigwright_test_support PUBLIC Rigwright::core Catch2::Catch2 rapidcheck)
target_precompile_headers(rigwright_test_support PRIVATE ${RIGWRIGHT_COMMON_HEADERS} <catch2/catch.hpp> <random>)

add_library(rigwright_test_main STATIC main.cpp)
target_link_libraries(rigwright_test_main PUBLIC Catch2::Catch2)
