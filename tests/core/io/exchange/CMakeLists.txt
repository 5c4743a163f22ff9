find_package(nlohmann_json REQUIRED)

rigwright_add_test(test_exchange
    bvh_test.cpp
    description_test.cpp
    exported.cpp
    fbx_test.cpp
    glb_test.cpp
    materials_test.cpp
    meshes_test.cpp
    omissions_test.cpp
    timing_test.cpp
    usd_test.cpp
)
target_link_libraries(test_exchange PRIVATE rigwright_rig_files rigwright_samples nlohmann_json::nlohmann_json)

add_executable(compare_meshes compare_meshes.cpp)
target_link_libraries(compare_meshes PRIVATE rigwright_test_support)
target_precompile_headers(compare_meshes REUSE_FROM rigwright_test_support)
