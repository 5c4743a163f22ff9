# A program links this to get on Windows what it has elsewhere: arguments in UTF-8, long paths, and a stack for the
# deepest hierarchy that we allow, which Assimp walks by recursion.
add_library(rigwright_program INTERFACE)
if(MSVC)
    target_sources(rigwright_program INTERFACE ${CMAKE_CURRENT_LIST_DIR}/windows/program.manifest)
    target_link_options(rigwright_program INTERFACE /STACK:16777216)
    add_compile_options(/bigobj)
elseif(WIN32)
    enable_language(RC)
    target_sources(rigwright_program INTERFACE ${CMAKE_CURRENT_LIST_DIR}/windows/program.rc)
    target_link_options(rigwright_program INTERFACE LINKER:--stack,16777216)
endif()
if(WIN32)
    # libuv and TBB include windows.h.
    add_compile_definitions(NOMINMAX NOGDI WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
endif()
