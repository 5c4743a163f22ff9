# The window's tests and the benchmark use these too.
add_library(rigwright_skin_shapes STATIC skin_shapes.cpp)
target_link_libraries(rigwright_skin_shapes PUBLIC rigwright_test_support)
target_precompile_headers(rigwright_skin_shapes REUSE_FROM rigwright_test_support)

rigwright_add_test(test_skin
    falloff_test.cpp
    mesh_file_test.cpp
    smartskin_test.cpp
    weight_brush_test.cpp
)
target_link_libraries(test_skin PRIVATE rigwright_rig_files rigwright_skin_shapes)
