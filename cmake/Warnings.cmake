# The `dev` and `ci` presets turn these into errors. `release` does not, so a newer compiler cannot stop a user's build.
if(MSVC)
    add_compile_options(/W4 /permissive- /utf-8)
else()
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
        -Woverloaded-virtual -Wimplicit-fallthrough
        -Wno-missing-field-initializers # Designated initialisers leave defaults out on purpose.
    )
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
    add_compile_options(-Wno-subobject-linkage) # It takes a source that a unity file includes for a header.
endif()
# GCC reports these for correct code, most of them inside std::string, std::optional and std::vector.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-dangling-reference -Wno-free-nonheap-object -Wno-maybe-uninitialized -Wno-stringop-overflow)
endif()
