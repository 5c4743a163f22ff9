find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)

find_package(assimp 5.2 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)

add_library(rigwright_core STATIC)
target_compile_features(rigwright_core PUBLIC cxx_std_20)
target_include_directories(rigwright_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(rigwright_core
    PUBLIC Eigen3::Eigen fmt::fmt tl::expected
    PRIVATE assimp::assimp pugixml::pugixml TBB::tbb
    # These are headers alone, so whatever links the installed library can do without them.
    PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
)
target_precompile_headers(rigwright_core PRIVATE ${RIGWRIGHT_COMMON_HEADERS})

# What others link. It adds the importer process, which links the library itself: see app/importer.
add_library(rigwright_core_with_importer INTERFACE)
target_link_libraries(rigwright_core_with_importer INTERFACE rigwright_core)
add_library(Rigwright::core ALIAS rigwright_core_with_importer)

add_subdirectory(base)
add_subdirectory(math)
add_subdirectory(character)
add_subdirectory(mapping)
add_subdirectory(body)
add_subdirectory(pose)
add_subdirectory(skin)
add_subdirectory(rig)
add_subdirectory(constraints)
add_subdirectory(retarget)
add_subdirectory(motion)
add_subdirectory(crowd)
add_subdirectory(sketch)
add_subdirectory(io)
add_subdirectory(check)
add_subdirectory(batch)
