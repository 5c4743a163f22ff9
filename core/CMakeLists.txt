set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL TRUE)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)

find_package(assimp 5.2 REQUIRED)
find_package(cereal REQUIRED)
find_package(draco REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(meshoptimizer REQUIRED)
find_package(nanoflann REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_library(LIBUV NAMES uv libuv REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

# A library made of these folders, which links the layer before it. A folder may include only those listed before it,
# and scripts/check-layers holds it to that.
macro(rigwright_layer name)
    set(below ${layer})
    set(layer rigwright_${name})
    add_library(${layer} STATIC)
    if(below)
        target_link_libraries(${layer} PUBLIC ${below})
        target_precompile_headers(${layer} REUSE_FROM rigwright_basics)
    endif()
    list(APPEND layers ${layer})
    foreach(folder IN ITEMS ${ARGN})
        add_subdirectory(${folder})
    endforeach()
endmacro()

rigwright_layer(basics base math)
rigwright_layer(data character)
rigwright_layer(features
    mapping mapping/detect mapping/edits ik skin body constraints pose constraints/edits retarget motion crowd hanim rig
    sketch
)
rigwright_layer(project project)
rigwright_layer(formats
    formats/common formats/json formats/rigw formats/scene formats/bvh/read formats/fbx/read formats/gltf/read
    formats/collada formats/hanim formats/hanim/read formats/description formats/import formats/exchange
    formats/bvh/write formats/fbx/write formats/gltf/write formats/hanim/write formats/usd formats/gcha formats/mesh
    formats/svg
)
rigwright_layer(jobs io batch)
set(RIGWRIGHT_LAYERS ${layers} PARENT_SCOPE)

target_compile_features(rigwright_basics PUBLIC cxx_std_20)
target_include_directories(rigwright_basics PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_precompile_headers(rigwright_basics PRIVATE ${RIGWRIGHT_COMMON_HEADERS})
# What is under BUILD_INTERFACE is headers alone, so whatever links the installed library can do without it.
target_link_libraries(rigwright_basics PUBLIC Eigen3::Eigen fmt::fmt tl::expected PRIVATE ICU::uc ICU::i18n TBB::tbb)
target_link_libraries(rigwright_features PRIVATE ICU::uc TBB::tbb $<BUILD_INTERFACE:nanoflann::nanoflann>)
target_link_libraries(rigwright_formats PRIVATE
    assimp::assimp draco::draco meshoptimizer::meshoptimizer pugixml::pugixml TBB::tbb ZLIB::ZLIB ${LIBUV}
    $<BUILD_INTERFACE:cereal::cereal> $<BUILD_INTERFACE:FastFloat::fast_float>
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
)
target_include_directories(rigwright_formats SYSTEM PUBLIC $<BUILD_INTERFACE:${STB_INCLUDE_DIR}>)
if(WIN32)
    # Only Linux distributions make a library of stb's headers.
    file(CONFIGURE OUTPUT stb.cpp CONTENT [=[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]=])
    target_sources(rigwright_formats PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/stb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(rigwright_formats PRIVATE dbghelp iphlpapi psapi userenv ws2_32) # For a static libuv.
else()
    target_link_libraries(rigwright_formats PRIVATE stb)
endif()

# What others link. It adds the importer process, which links the formats itself: see app/importer.
add_library(rigwright_core INTERFACE)
target_link_libraries(rigwright_core INTERFACE rigwright_jobs)
add_library(Rigwright::core ALIAS rigwright_core)
