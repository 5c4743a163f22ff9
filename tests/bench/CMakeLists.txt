find_package(assimp 5.2 REQUIRED)

add_executable(bench_bvh bvh_bench.cpp)
target_link_libraries(bench_bvh PRIVATE rigwright_test_support assimp::assimp benchmark::benchmark)
