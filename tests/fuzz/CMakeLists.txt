# A target is one source that defines the two functions of fuzz_target.hpp. The `fuzz` preset links it to libFuzzer
# (see scripts/fuzz); every other build links it to a seeded mutator, which CTest runs for a moment.
add_custom_target(fuzzers)
add_library(rigwright_fuzz_libfuzzer OBJECT EXCLUDE_FROM_ALL libfuzzer_entry.cpp)
add_library(rigwright_fuzz_seeded OBJECT EXCLUDE_FROM_ALL seeded_main.cpp)
target_include_directories(rigwright_fuzz_libfuzzer PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(rigwright_fuzz_seeded PRIVATE ${PROJECT_SOURCE_DIR})
if(RIGWRIGHT_LIBFUZZER)
    target_compile_options(rigwright_core PRIVATE -fsanitize=fuzzer-no-link)
endif()

# Makes the program fuzz_NAME from NAME_fuzz.cpp. Further arguments are libraries that its seeds need.
function(rigwright_add_fuzzer name)
    add_executable(fuzz_${name} ${name}_fuzz.cpp)
    target_link_libraries(fuzz_${name} PRIVATE rigwright_core ${ARGN})
    add_dependencies(fuzzers fuzz_${name})
    if(RIGWRIGHT_LIBFUZZER)
        target_link_libraries(fuzz_${name} PRIVATE rigwright_fuzz_libfuzzer)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_link_libraries(fuzz_${name} PRIVATE rigwright_fuzz_seeded)
        add_test(NAME "Mutated ${name} input is read or refused" COMMAND fuzz_${name})
    endif()
endfunction()

rigwright_add_fuzzer(bvh rigwright_rig_files)
rigwright_add_fuzzer(collada rigwright_rig_files)
rigwright_add_fuzzer(fbx rigwright_rig_files)
rigwright_add_fuzzer(gltf rigwright_rig_files)
