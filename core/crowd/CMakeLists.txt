target_sources(${layer} PRIVATE
    course.cpp
    crowd.cpp
    crowd_clips.cpp
    crowd_motion.cpp
    crowd_settings.cpp
    layout.cpp
    population.cpp
    reel.cpp
    skin_budget.cpp
    takes.cpp
)

# The lanes are targets of their own, since each needs its own compiler options.
function(rigwright_add_lanes name)
    add_library(rigwright_${name} OBJECT ${name}.cpp)
    target_include_directories(rigwright_${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(rigwright_${name} PRIVATE ${ARGN})
    target_sources(${layer} PRIVATE $<TARGET_OBJECTS:rigwright_${name}>)
endfunction()

rigwright_add_lanes(lanes_portable $<$<NOT:$<BOOL:${MSVC}>>:-fno-math-errno>)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
    if(MSVC)
        rigwright_add_lanes(lanes_avx2 /arch:AVX2 /fp:contract)
    else()
        rigwright_add_lanes(lanes_avx2 -mavx2 -mfma -ffp-contract=fast)
    endif()
    set_source_files_properties(crowd.cpp TARGET_DIRECTORY ${layer} PROPERTIES
        COMPILE_DEFINITIONS RIGWRIGHT_AVX2_LANES
        SKIP_PRECOMPILE_HEADERS ON
    )
endif()
