find_package(assimp 5.2 REQUIRED)

add_executable(bench_bvh bvh_bench.cpp)
target_link_libraries(bench_bvh PRIVATE rigwright_test_support assimp::assimp benchmark::benchmark)

add_executable(bench_auto_map auto_map_bench.cpp)
target_link_libraries(bench_auto_map PRIVATE rigwright_test_support benchmark::benchmark)
target_precompile_headers(bench_auto_map REUSE_FROM rigwright_test_support)

add_executable(bench_falloff falloff_bench.cpp)
target_link_libraries(bench_falloff PRIVATE rigwright_test_support benchmark::benchmark)
target_precompile_headers(bench_falloff REUSE_FROM rigwright_test_support)
