find_package(fmt REQUIRED)

add_library(rigwright_test_support STATIC
    accessories.cpp
    bodies.cpp
    creature_bodies.cpp
    disturb.cpp
    human_bodies.cpp
    large_rig.cpp
    mapped_figure.cpp
    random.cpp
    random_edits.cpp
    rig_sketch.cpp
    scratch_folder.cpp
)
target_link_libraries(rigwright_test_support PUBLIC Rigwright::core Catch2::Catch2)
target_precompile_headers(rigwright_test_support PRIVATE ${RIGWRIGHT_COMMON_HEADERS} catch.hpp <random>)

add_library(rigwright_test_main STATIC main.cpp)
target_link_libraries(rigwright_test_main PUBLIC Catch2::Catch2 INTERFACE rigwright_program)
target_include_directories(rigwright_test_main PRIVATE ${PROJECT_SOURCE_DIR})

configure_file(project_paths.hpp.in project_paths.hpp)
target_include_directories(rigwright_test_support PUBLIC ${PROJECT_BINARY_DIR})

# Apart from the rest because the fuzz targets use it too, and they have no Catch2.
set(RIGWRIGHT_TEST_MODELS /usr/share/assimp/models CACHE PATH "The folder of Assimp's test models")
add_library(rigwright_rig_files STATIC rig_files.cpp)
target_include_directories(rigwright_rig_files PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(rigwright_rig_files PRIVATE RIGWRIGHT_TEST_MODELS="${RIGWRIGHT_TEST_MODELS}")
target_link_libraries(rigwright_rig_files PRIVATE fmt::fmt)
